"""Fields that the offers of several commands have."""

from collections.abc import Iterable, Sequence

from msgspec.structs import astuple

from phasekeeper.engine.authority import may_enter_cards, may_overrule
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, Option, field, option
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.attack_plan import Modifier, weapon_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.uses import callable_traits, price_words

_COVERS = [option("none", say("None")), option("soft", say("Soft")), option("hard", say("Hard"))]
_MODIFIER = form_of(Modifier)


def target_field(play: Play, names: Sequence[str], key: str = "target") -> Field:
    options = [option(name, play.name(name)) for name in names]
    chosen = field(
        key, "target", say("Target") if key == "target" else say("Who"), options=options, required=True
    )
    return {**chosen, "default": names[0]} if len(names) == 1 else chosen


def weapon_field(combatant: Combatant, names: Iterable[str], key: str = "weapon") -> Field:
    options = [
        option(name, say("Unarmed") if name not in combatant.weapons else combatant.weapons[name].name)
        for name in names
    ]
    return field(key, "choice", say("Weapon") if key == "weapon" else say("Second gun"), options=options)


def condition_options(play: Play, names: Iterable[str]) -> list[Option]:
    return [option(name, play.pack.conditions[name].name) for name in names]


def real_cards(play: Play, combatants: Sequence[str]) -> list[Field]:
    """A field for each deck that these combatants draw on, if the viewer may enter its cards."""
    decks = dict.fromkeys(map(play.state.deck_of, combatants)) if may_enter_cards(play) else {}
    hint = say("In the order turned. Leave it empty to let Phasekeeper flip.")
    return [
        field(
            f"flips.{deck}",
            "cards",
            say("Real cards: {deck}", deck=play.name(deck) if deck in combatants else say("the GM's deck")),
            hint=hint,
            advanced=True,
        )
        for deck in decks
        if play.controls(deck)
    ]


def _helps(
    play: Play, me: Combatant, action: tuple[str, ...], trait: str, weapon: str, targets: Sequence[str]
) -> bool:
    """Whether calling on the trait changes an attack with this weapon, held or thrown, on any of the targets."""
    held = weapon_of(play, me, weapon)
    return any(
        astuple(play.effects_on(me, action, way, (trait,), target))
        != astuple(play.effects_on(me, action, way, None, target))
        for way in (held, weapon_of(play, me, weapon, bool(held.thrown)))
        for target in (targets if trait in play.pack.traits_ask_facts else targets[:1])
    )


def use_field(
    play: Play,
    combatant: Combatant,
    action: tuple[str, ...],
    weapons: Sequence[str] = (),
    targets: Sequence[str] = (),
) -> list[Field]:
    """For an attack, `weapons` and `targets` are the form's. A trait is listed with the weapons that it helps."""
    options: list[Option] = []
    for name in callable_traits(play, combatant, action):
        trait = play.pack.traits[name]
        made = option(name, trait.name, price_words(play, combatant, name) or None)
        if not (weapons and trait.effects):
            options.append(made)
        elif helped := [each for each in weapons if _helps(play, combatant, action, name, each, targets)]:
            options.append({**made, "only_with": {"weapon": helped}})
    return [field("use", "choices", say("Use"), options=options)] if options else []


def leave_out_field(play: Play) -> Field:
    options = [option(name, play.name(name)) for name in play.seen()]
    return field("leave_out", "choices", say("Leave out of the area"), options=options, advanced=True)


def override_fields(advanced: bool = True) -> list[Field]:
    hint = say("Leave it empty to go by the map.")
    return [
        field("cover", "choice", say("Cover"), options=_COVERS, advanced=advanced, hint=hint),
        field("modifiers", "list", say("Modifiers"), fields=_MODIFIER, advanced=advanced),
    ]


def attack_extras(play: Play, actor: str, targets: Sequence[str]) -> list[Field]:
    return (override_fields() if may_overrule(play) else []) + real_cards(play, [actor, *targets])


def elevation_field() -> Field:
    hint = say("In squares, to climb or fly.")
    return field("elevation", "number", say("Ends at elevation"), hint=hint, fractional=True, advanced=True)


def way_fields(optional: bool) -> list[Field]:
    """Where to, how high, and whether to open doors."""
    hint = say("Leave it empty for the nearest square.") if optional else say("Pick a square.")
    return [
        field("to", "square", say("To"), hint=hint, required=not optional),
        elevation_field(),
        field("open_doors", "toggle", say("Open doors on the way"), advanced=True),
    ]
