"""`declare`: a tactic, chosen blind. Only its own player's offer depends on what a fighter has declared."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine.declaring import NULL, Id, Word
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import total
from phasekeeper.engine.sealed import own_choice
from phasekeeper.engine.text import Text, listed, say, titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.blind.choosing import (
    BlindChoice,
    Ready,
    Targets,
    aim_field,
    check_target,
    require_standing,
)
from phasekeeper.games.shared.blind.showing import figure
from phasekeeper.games.shared.packs import entry_in
from phasekeeper.games.tactics.model.fighter import Declaration, Weapon
from phasekeeper.games.tactics.model.pack import ChartedPack
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules import ranges

#: Working out cover for every pair in a crowd would stall the GM's view.
EXPLAINED_PAIRS = 60


class Declare(BlindChoice[TacticsContext], kw_only=True):
    names = ("declare",)

    tactic: Word
    target: Annotated[Id | None, NULL] = None
    weapon: Word | None = None
    #: True, if it is neither given nor kept.
    attack: bool | None = None
    #: What is left out stays as it was declared, so that the GM can change a tactic without being shown the rest.
    keep: bool = False

    @classmethod
    def offers(cls, context: TacticsContext) -> Iterator[Offer]:
        options = [_tactic_option(context.pack, tactic) for tactic in context.pack.tactics]
        tactic = field("tactic", "choice", say("Tactic"), options=options, required=True)
        everyone, explained = Targets(context, context.state.combatants), explained_targets(context)
        for actor in filter(context.controls, context.state.standing()):
            aiming = list(_attack_fields(context, actor, everyone, explained))
            command: Json = {"do": "declare", "actor": actor}
            if not aiming:
                command |= {"attack": False}
            if actor in context.state.sealed:
                own = own_choice(context, context.state.sealed, actor)
                aiming = _as_declared(aiming, _kept(context, actor, own)) if own else _left_blank(aiming)
                command |= {"keep": True}
                yield offer(command, say("Change the tactic"), "aside", tactic, *aiming, sealed=True)
            else:
                yield offer(command, say("Declare a tactic"), "turn", tactic, *aiming, sealed=True)

    def run(self, context: TacticsContext) -> Ready:
        context.require_running()
        require_standing(context, self.actor)
        entry_in(context.pack.tactics, self.tactic, say("tactic"), "tactic")
        target, weapon, attack = self.target, self.weapon, self.attack is not False
        if self.keep and (earlier := context.state.sealed.get(self.actor)):
            kept = _kept(context, self.actor, earlier)
            target, weapon = target or kept.target, weapon or kept.weapon
            attack = kept.attack if self.attack is None else self.attack
            # An export leaves the earlier declaration out.
            context.happened |= {"target": target, "attack": attack} | ({"weapon": weapon} if weapon else {})
        target = target or (_only_opponent(context, self.actor) if attack else None)
        if target is not None:
            check_target(context, self.actor, target)
        weapons = context.state.combatants[self.actor].weapons
        weapon = weapon or next(iter(weapons), None)
        if weapon is not None and weapon not in weapons:
            raise unknown(say("weapon"), weapon, weapons)
        return self.seal(context, Declaration(self.tactic, target, attack, weapon))


def _kept(context: TacticsContext, actor: str, earlier: Declaration) -> Declaration:
    """What has gone since gives way to the form's first. To refuse it would tell what was sealed."""
    fighters = context.state.combatants
    targets, weapons = Targets(context, fighters).of(actor, nearest_first=True), fighters[actor].weapons
    target = earlier.target if earlier.target in targets else next(iter(targets), None)
    weapon = earlier.weapon if earlier.weapon in weapons else next(iter(weapons), None)
    return Declaration(earlier.tactic, target, earlier.attack and target is not None, weapon)


def _as_declared(aiming: list[Field], declared: Declaration) -> list[Field]:
    values = {"target": declared.target, "weapon": declared.weapon, "attack": declared.attack}
    return [each | {"default": values[each["name"]], "blank": say("As declared")} for each in aiming]


def _left_blank(aiming: list[Field]) -> list[Field]:
    """A toggle can't be blank, so it becomes a choice."""
    hint = say("With none chosen, it stays as declared.")
    either = [option(True, say("Attack")), option(False, say("Only defend"))]
    return [
        field(
            each["name"],
            "choice" if each["kind"] == "toggle" else each["kind"],
            each["label"],
            options=each.get("options", either),
            hint=hint,
            blank=say("As declared"),
        )
        for each in aiming
    ]


def _only_opponent(context: TacticsContext, actor: str) -> str:
    fighters = context.state.combatants
    others = Targets(context, fighters).of(actor)
    opponents = [other for other in others if fighters[other].side != fighters[actor].side] or others
    if len(opponents) != 1:
        raise Refusal("invalid", say("Name a target, or declare that there is no attack."), path=["target"])
    return opponents[0]


def explained_targets(context: TacticsContext) -> int:
    """How many of each fighter's targets, from the first, get a hint."""
    return max(1, EXPLAINED_PAIRS // max(1, sum(map(context.controls, context.state.standing()))))


def _attack_fields(context: TacticsContext, actor: str, everyone: Targets, explained: int) -> Iterator[Field]:
    if not (targets := everyone.of(actor, nearest_first=True)):
        return
    options = [_target_option(context, actor, target) for target in targets[:explained]]
    yield aim_field(say("Target"), options + everyone.options(targets[explained:]))
    if weapons := context.state.combatants[actor].weapons:
        options = [_weapon_option(*each) for each in weapons.items()]
        yield field("weapon", "choice", say("Weapon"), options=options, default=next(iter(weapons)))
    hint = say("Turn this off to only defend, as while drawing a gun.")
    yield field("attack", "toggle", say("Attack"), hint=hint, default=True)


def _tactic_option(pack: ChartedPack, name: str) -> Option:
    """Its own numbers, and every tactic against which it does better or worse than they say."""
    tactic = pack.tactics[name]
    offense, defense = figure(tactic.offense, plus=True), figure(tactic.defense, plus=True)
    hint: Text = say("Offense {offense}, defense {defense}.", offense=offense, defense=defense)
    better, worse = [], []
    for theirs, cell in pack.chart[name].items():
        other = pack.tactics[theirs]
        edge = cell.offense + cell.defense - tactic.offense - tactic.defense + other.offense + other.defense
        label: Text = pack.labels[theirs]
        if cell.basis == "house":
            label = say("{tactic} (house)", tactic=label)
        if edge > 0:
            better.append(label)
        elif edge < 0:
            worse.append(label)
    if better:
        hint = say("{hint} Has the edge over {tactics}.", hint=hint, tactics=listed(better))
    if worse:
        hint = say("{hint} Gives the edge to {tactics}.", hint=hint, tactics=listed(worse))
    if tactic.hint:
        hint = say("{about} {hint}", about=tactic.hint, hint=hint)
    return option(name, pack.labels[name], hint)


def _weapon_option(name: str, weapon: Weapon) -> Option:
    if weapon.ranged:
        return option(name, titled(name), say("Damage {damage}, ranged.", damage=weapon.damage))
    return option(name, titled(name), say("Damage {damage}, melee.", damage=weapon.damage))


def _target_option(context: TacticsContext, actor: str, target: str) -> Option:
    hint = None
    if any(weapon.ranged for weapon in context.state.combatants[actor].weapons.values()):
        cover = ranges.cover_terms(context, actor, target)
        distance = ranges.distance_terms(context, actor, target)
        if cover is None:
            hint = say("No line of fire as things stand.")
        elif cover or distance:
            far = -total(distance)
            hint = say("A shot loses {far} to distance and {cover} to cover.", far=far, cover=total(cover))
    return option(target, context.name(target), hint)
