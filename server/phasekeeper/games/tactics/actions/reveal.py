"""`reveal`: one roll each, and every attack compared on its own pair."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Annotated, Literal

from phasekeeper.engine import limits, sealed
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Bounds, Count, Id, Items
from phasekeeper.engine.offers import Field, Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Block, Cue, Report, Term, line, missed, report, summed, term, total
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.shared.blind.choosing import all_ready
from phasekeeper.games.shared.blind.showing import entries_seen, figure
from phasekeeper.games.tactics.model.exchange import (
    ComparedTerms,
    Comparison,
    Exchange,
    NoAttack,
    RangeControl,
    UnseenHit,
)
from phasekeeper.games.tactics.model.fighter import Declaration, Weapon, Wound
from phasekeeper.games.tactics.model.options import Pool
from phasekeeper.games.tactics.model.pack import Basis
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules import ranges
from phasekeeper.games.tactics.rules.declarations import declaration_seen
from phasekeeper.games.tactics.rules.wounds import suffer, wound_for

_Faces = Annotated[list[Annotated[int, Bounds(1, 6)]], Items(most=limits.DICE_IN_A_ROLL)]
_CoverFigure = Count | Literal["none", "soft", "hard", "total"]
_WOUNDS: dict[Wound | None, Text] = {
    "shaken": say("shaken"),
    "serious": say("seriously wounded"),
    "out": say("out"),
}
_BASES: dict[Basis, Text] = {"source": say("source"), "inferred": say("inferred"), "house": say("house")}


class RevealTactics(Command[TacticsContext, Exchange]):
    names = ("reveal",)
    reveals = True

    successes: Mapping[Id, Pool] = {}
    dice: Mapping[Id, _Faces] = {}
    #: One figure for everybody, or one for each attacker.
    distance: Count | dict[Id, Count] | None = None
    #: One figure for everybody, or one for each target.
    cover: _CoverFigure | dict[Id, _CoverFigure] | None = None

    @classmethod
    def offers(cls, context: TacticsContext) -> Iterator[Offer]:
        fighters = context.state.standing()
        if context.is_gm and fighters and all_ready(context, fighters):
            yield offer(
                {"do": "reveal"},
                say("Reveal"),
                "flow",
                *(_successes_field(context, name) for name in fighters),
                field("distance", "number", say("Distance"), min=0, max=limits.NUMBER, advanced=True),
                *(_field_of(context, name, "cover", say("Cover"), limits.NUMBER) for name in fighters),
                hint=say("Shows every tactic and rolls every pool."),
            )

    def run(self, context: TacticsContext) -> Exchange:
        context.require_running()
        state = context.state
        if not (fighters := state.standing()):
            raise Refusal("not-allowed", say("Nobody is left standing."))
        choices = sealed.reveal(context, state.sealed, fighters)
        dice = self._roll(context, fighters)
        rolled = {name: sum(die >= state.options.success_on for die in faces) for name, faces in dice.items()}
        successes = {name: rolled[name] if name in rolled else self.successes[name] for name in fighters}
        # Every attack is compared before any wound is marked, so whoever falls still strikes.
        outcomes = {name: self._compare(context, name, choices, successes) for name in fighters}
        attacks = {name: None if isinstance(each, str) else each for name, each in outcomes.items()}
        no_attack = {name: each for name, each in outcomes.items() if not isinstance(each, Comparison)}
        for attack in attacks.values():
            if attack and attack.severity is not None:
                wound = wound_for(state.options, attack.severity)
                attack.wound = suffer(state.options, state.combatants[attack.target], wound)
                attack.worsened = attack.wound != wound
        for name, fighter in state.combatants.items():
            fighter.revealed = choices.get(name)
        number, state.exchange = state.exchange, state.exchange + 1
        leader, pairs = _controls_range(successes), _ranges(choices, successes)
        return Exchange(number, choices, dice, successes, leader, attacks, no_attack, pairs)

    def _roll(self, context: TacticsContext, fighters: list[str]) -> dict[str, list[int]]:
        for figures in (self.successes, self.dice, self.distance, self.cover):
            for name in figures if isinstance(figures, dict) else ():
                context.require_seen(name)
        if both := [name for name in self.successes if name in self.dice]:
            reason = say("Give {name} successes or dice, not both.", name=context.name(both[0]))
            raise Refusal("invalid", reason)
        everyone = context.state.combatants
        dice = {
            name: self.dice[name] if name in self.dice else context.chance.roll(everyone[name].pool)
            for name in fighters
            if name not in self.successes
        }
        if dice:
            context.happened["dice"] = dice
        return dice

    def _compare(
        self, context: TacticsContext, attacker: str, choices: dict[str, Declaration], rolls: dict[str, int]
    ) -> Comparison | NoAttack:
        choice, pack, fighters = choices[attacker], context.pack, context.state.combatants
        if not choice.attack:
            return "held"
        if (target := choice.target) is None or target not in choices:
            return "no-target"
        name, weapon = _weapon(context, attacker, choice.weapon)
        distance: list[Term] = []
        cover: list[Term] | None = []
        if weapon.ranged:
            far = self.distance.get(attacker) if isinstance(self.distance, dict) else self.distance
            behind = self.cover.get(target) if isinstance(self.cover, dict) else self.cover
            distance = ranges.distance_terms(context, attacker, target, far)
            cover = ranges.cover_terms(context, attacker, target, behind)
        if cover is None:
            return "no-line-of-fire"

        offense, defense = ([term(rolls[each], say("Successes"))] for each in (attacker, target))
        # The protagonist is the PC, or else the first listed.
        pair = [each for each in fighters if each in (attacker, target)]
        protagonist, other = sorted(pair, key=lambda each: fighters[each].kind != "pc")
        mine, theirs = choices[protagonist].tactic, choices[other].tactic
        cell = pack.chart[mine][theirs]
        cause = say("{mine} against {theirs}", mine=pack.labels[mine], theirs=pack.labels[theirs])
        # Only the protagonist's side of the pair is modified: both would count it twice.
        modified, amount = (offense, cell.offense) if protagonist == attacker else (defense, cell.defense)
        modified.append(term(amount, cause, house=cell.basis == "house"))
        offense += distance

        margin = total(offense) - total(cover) - total(defense)
        severity = _severity(name, weapon, margin, fighters[target].armor) if margin >= 0 else None
        return Comparison(
            target=target,
            weapon=name,
            protagonist=protagonist,
            cell=cell,
            distance=-total(distance),
            offense=total(offense),
            cover=total(cover),
            defense=total(defense),
            margin=margin,
            hit=margin >= 0,
            severity=total(severity) if severity else None,
            wound=None,
            worsened=False,
            controls_range=_controls_range({each: rolls[each] for each in pair}),
            terms=ComparedTerms(offense, cover, defense, severity),
        )

    def tell(self, context: TacticsContext, result: Exchange) -> Exchange:
        on_seen = {name: each for name, each in result.attacks.items() if each and context.sees(each.target)}
        declared, successes = entries_seen(context, result.choices), entries_seen(context, result.successes)
        choices = {name: declaration_seen(context, each) for name, each in declared.items()}
        no_attack = entries_seen(context, result.no_attack)
        unseen = [each for name, each in on_seen.items() if each.hit and not context.sees(name)]
        return Exchange(
            exchange=result.exchange,
            choices=choices,
            dice=entries_seen(context, result.dice),
            successes=successes,
            controls_range=_controls_range(successes),
            attacks={name: on_seen.get(name) for name in choices},
            no_attack={name: why for name, why in no_attack.items() if why == "held" or choices[name].target},
            ranges=_ranges(choices, successes),
            unseen=[UnseenHit(each.target, each.wound) for each in unseen],
        )

    def report(self, context: TacticsContext, result: Exchange) -> Report:
        blocks = [_declared(context, result, fighter) for fighter in result.choices]
        for attacker, attack in result.attacks.items():
            if attack:
                blocks += _attacked(context.name(attacker), context.name(attack.target), attack)
            elif why := result.no_attack.get(attacker):
                blocks.append(line(_no_attack(context.name(attacker), why), "note"))
        for hit in result.unseen or ():
            hurt = say(
                "{name} is hit, and is {wound}.", name=context.name(hit.target), wound=_WOUNDS[hit.wound]
            )
            blocks.append(line(hurt, "hit", Cue(on=hit.target, kind="harm", text=_WOUNDS[hit.wound])))
        blocks += (line(_range_advice(context, each), "note") for each in result.ranges or ())
        return report(say("Exchange {number}", number=result.exchange), *blocks)


def _field_of(context: TacticsContext, fighter: str, key: str, what: Text, most: int) -> Field:
    label = say("{what}: {name}", what=what, name=context.name(fighter))
    return field(f"{key}.{fighter}", "number", label, min=0, max=most, advanced=True)


def _successes_field(context: TacticsContext, fighter: str) -> Field:
    """Only the form stops at the pool: a scenario or a program may give more."""
    pool = context.state.combatants[fighter].pool
    asked = _field_of(context, fighter, "successes", say("Successes on real dice"), pool)
    return asked | {"note": say("Dice pool: {pool}", pool=pool)}


def _controls_range(successes: Mapping[str, int]) -> str | None:
    """Whoever alone has the highest raw roll."""
    best = max(successes.values(), default=0)
    leaders = [name for name, count in successes.items() if count == best]
    return leaders[0] if len(leaders) == 1 else None


def _ranges(choices: Mapping[str, Declaration], successes: Mapping[str, int]) -> list[RangeControl]:
    """A pair is a fighter and its target, attacked or not. Two who are alone are a pair whatever they declared."""
    return [
        RangeControl((one, other), _controls_range({each: successes[each] for each in (one, other)}))
        for one, other in combinations(choices, 2)
        if len(choices) == 2 or choices[one].target == other or choices[other].target == one
    ]


def _range_advice(context: TacticsContext, control: RangeControl) -> Text:
    one, other = control.pair
    if control.controls_range == other:
        one, other = other, one
    name, rival = context.name(one), context.name(other)
    if control.controls_range is None:
        return say("{name} and {rival} tie, so nobody controls the range.", name=name, rival=rival)
    return say(
        "{name} controls the range to {rival}, and says whether to close or part.", name=name, rival=rival
    )


def _weapon(context: TacticsContext, attacker: str, declared: str | None) -> tuple[str | None, Weapon]:
    """Bare hands, for someone with no weapon or whose weapon the GM has since taken away."""
    weapons = context.state.combatants[attacker].weapons
    if declared is not None and declared in weapons:
        return declared, weapons[declared]
    return None, Weapon(context.state.options.unarmed_damage)


def _severity(name: str | None, weapon: Weapon, margin: int, armor: int) -> list[Term]:
    terms = [term(weapon.damage, titled(name) if name else say("Unarmed")), term(margin, say("Margin"))]
    return [*terms, term(-armor, say("Armor"))] if armor else terms


def _declared(context: TacticsContext, result: Exchange, fighter: str) -> Block:
    name, tactic = context.name(fighter), context.pack.labels[result.choices[fighter].tactic]
    label = say(
        "{name}: {tactic}. Successes: {count}", name=name, tactic=tactic, count=result.successes[fighter]
    )
    if not (dice := result.dice.get(fighter)):
        return line(label)
    kept = [place for place, die in enumerate(dice) if die >= context.state.options.success_on]
    return {"kind": "dice", "label": label, "dice": dice, "kept": kept}


def _attacked(name: str, target: str, attack: Comparison) -> Iterator[Block]:
    yield summed(say("{name}'s offense", name=name), attack.terms.offense)
    if attack.terms.cover:
        yield summed(say("{name}'s cover", name=target), attack.terms.cover)
    yield summed(say("{name}'s defense", name=target), attack.terms.defense)
    offense: Text = figure(attack.offense)
    if attack.cover:
        offense = say("{offense} − {cover} for cover", offense=offense, cover=attack.cover)
    defense, basis = figure(attack.defense), _BASES[attack.cell.basis]
    sums = say("{offense} against {defense} (chart: {basis})", offense=offense, defense=defense, basis=basis)
    if attack.terms.severity is None:
        yield line(
            say("{name} misses {target}: {sums}.", name=name, target=target, sums=sums),
            "miss",
            missed(attack.target),
        )
        return
    yield line(say("{name} hits {target}: {sums}.", name=name, target=target, sums=sums), "hit")
    yield summed(say("Severity"), attack.terms.severity)
    wound = say("{name} is {wound} (house).", name=target, wound=_WOUNDS[attack.wound])
    if attack.worsened:
        wound = say("{name} is out: one serious wound too many (house).", name=target)
    cue = Cue(on=attack.target, kind="harm", text=_WOUNDS["out" if attack.worsened else attack.wound])
    yield line(wound, "critical" if attack.wound == "out" else "hit", cue)


def _no_attack(name: str, why: NoAttack) -> Text:
    if why == "held":
        return say("{name} makes no attack.", name=name)
    if why == "no-target":
        return say("{name}'s target is no longer in the fight.", name=name)
    return say("{name} has no line of fire, and makes no attack.", name=name)
