"""What a viewer can do now. No offer depends on what anyone has declared, only on whether they have."""

from math import dist

from phasekeeper.engine import limits
from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.report import total
from phasekeeper.engine.text import Text, listed, say, titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.maps import map_offers
from phasekeeper.games.tactics import chart, forms, ranges
from phasekeeper.games.tactics.state import Weapon, fighters_of, standing

#: Working out cover for every pair in a crowd would stall the GM's view.
_EXPLAINED_PAIRS = 60


def explained_targets(context: Context) -> int:
    """How many of each fighter's targets, from the first, get a hint."""
    return max(1, _EXPLAINED_PAIRS // max(1, sum(map(context.controls, standing(context)))))


def _targets(context: Context, actor: str) -> list[str]:
    """Other sides first, and the nearest of those first."""
    fighters = fighters_of(context)
    own = fighters[actor]

    def rank(other: str) -> tuple[bool, float]:
        there = fighters[other]["at"]
        return fighters[other]["side"] == own["side"], dist(own["at"], there) if own["at"] and there else 0

    return sorted(blind.targets_for(context, actor, fighters), key=rank)


def _tactic_option(pack: Json, tactic: str) -> Option:
    """Its own numbers, and every tactic against which it does better or worse than they say."""
    offense, defense = chart.modifiers(pack, tactic)
    signed = [blind.figure(amount, plus=True) for amount in (offense, defense)]
    hint: Text = say("Offense {offense}, defense {defense}.", offense=signed[0], defense=signed[1])
    better, worse = [], []
    for other in pack["tactics"]:
        cell = chart.cell(pack, tactic, other)
        edge = cell["offense"] + cell["defense"] - offense - defense + sum(chart.modifiers(pack, other))
        label = chart.label(pack, other)
        label = say("{tactic} (house)", tactic=label) if cell["basis"] == "house" else label
        if edge > 0:
            better.append(label)
        elif edge < 0:
            worse.append(label)
    if better:
        hint = say("{hint} Has the edge over {tactics}.", hint=hint, tactics=listed(better))
    if worse:
        hint = say("{hint} Gives the edge to {tactics}.", hint=hint, tactics=listed(worse))
    if about := pack["tactics"][tactic].get("hint"):
        hint = say("{about} {hint}", about=about, hint=hint)
    return option(tactic, chart.label(pack, tactic), hint)


def _weapon_option(name: str, weapon: Weapon) -> Option:
    if weapon["ranged"]:
        return option(name, titled(name), say("Damage {damage}, ranged.", damage=weapon["damage"]))
    return option(name, titled(name), say("Damage {damage}, melee.", damage=weapon["damage"]))


def _target_option(context: Context, actor: str, target: str) -> Option:
    hint = None
    if any(weapon["ranged"] for weapon in fighters_of(context)[actor]["weapons"].values()):
        cover = ranges.cover_terms(context, actor, target)
        distance = ranges.distance_terms(context, actor, target)
        if cover is None:
            hint = say("No line of fire as things stand.")
        elif cover or distance:
            hint = say(
                "A shot loses {far} to distance and {cover} to cover.",
                far=-total(distance),
                cover=total(cover),
            )
    return option(target, context.name(target), hint)


def _declare(context: Context, actor: str, tactics: list[Option]) -> Offer:
    fields = [field("tactic", "choice", say("Tactic"), options=tactics, required=True)]
    command: Json = {"do": "declare", "actor": actor}
    if targets := _targets(context, actor):
        explained = explained_targets(context)
        options = [_target_option(context, actor, target) for target in targets[:explained]]
        options += blind.named_options(context, targets[explained:])
        fields.append(
            field("target", "target", say("Target"), options=options, required=True, default=targets[0])
        )
        if weapons := [_weapon_option(*each) for each in fighters_of(context)[actor]["weapons"].items()]:
            fields.append(
                field("weapon", "choice", say("Weapon"), options=weapons, default=weapons[0]["value"])
            )
        hint = say("Turn this off to only defend, as while drawing a gun.")
        fields.append(field("attack", "toggle", say("Attack"), hint=hint, default=True))
    else:
        command["attack"] = False
    if actor in context.state["sealed"]:
        return offer(command, say("Change the tactic"), "aside", *fields, sealed=True)
    return offer(command, say("Declare a tactic"), "turn", *fields, sealed=True)


def _by_fighter(context: Context, key: str, label: Text, most: int) -> list[Field]:
    return [
        field(f"{key}.{name}", "number", say("{what}: {name}", what=label, name=context.name(name)),
              min=0, max=most, advanced=True)
        for name in standing(context)
    ]  # fmt: skip


def _reveal(context: Context) -> Offer:
    return offer(
        {"do": "reveal"},
        say("Reveal"),
        "flow",
        *_by_fighter(context, "successes", say("Successes on real dice"), limits.DICE_IN_A_ROLL),
        field("distance", "number", say("Distance"), min=0, max=limits.NUMBER, advanced=True),
        *_by_fighter(context, "cover", say("Cover"), limits.NUMBER),
        hint=say("Shows every tactic and rolls every pool."),
    )


def offers(context: Context) -> list[Offer]:
    if context.state["ended"]:
        return []
    pack, fighters = context.state["pack"], standing(context)
    tactics = [_tactic_option(pack, tactic) for tactic in pack["tactics"]]
    found = [_declare(context, actor, tactics) for actor in fighters if context.controls(actor)]
    if context.is_gm and fighters and blind.all_ready(context, fighters):
        found.append(_reveal(context))
    correctable = [*forms.wound_fields(), *forms.fighter_fields()]
    return [*found, *map_offers(context), *blind.correction_offers(context, correctable, forms.forms(pack))]
