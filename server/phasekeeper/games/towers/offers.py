"""The actions on offer to whoever is up. Each is tried against the same check that a command meets."""

from phasekeeper.engine import limits
from phasekeeper.engine.authority import may_use
from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command
from phasekeeper.games.shared.maps import battle_map
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers import forms
from phasekeeper.games.towers.effects import qualifies
from phasekeeper.games.towers.movement import allowance, melee_weapons, mover_for, others_standing
from phasekeeper.games.towers.opportunity import DECISION, plan_opportunity_attack
from phasekeeper.games.towers.planning import (
    ActionPlan,
    effects_during,
    kind_of,
    legal,
    minor_conditions,
    uses_left,
)
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import Combatant, deck_of, fight_of


def enemies(context: Context, actor: str) -> list[str]:
    fight = fight_of(context)
    side = fight["combatants"][actor]["side"]
    return [
        name for name, other in others_standing(fight, actor) if other["side"] != side and context.sees(name)
    ]


def lands(context: Context, plan: ActionPlan) -> int:
    fight = fight_of(context)
    return (fight["combatants"][plan.command["actor"]]["next"] or fight["phase"]) + plan.cost


def target_field(context: Context, names: list[str], key: str = "target") -> Field:
    options = [option(name, context.name(name)) for name in names]
    chosen = field(
        key, "target", say("Target") if key == "target" else say("Who"), options=options, required=True
    )
    if len(names) == 1:
        chosen["default"] = names[0]
    return chosen


def weapon_field(combatant: Combatant, names: list[str], key: str = "weapon") -> Field:
    options = [option(name, combatant["weapons"][name]["name"]) for name in names]
    return field(key, "choice", say("Weapon") if key == "weapon" else say("Second gun"), options=options)


def real_cards(context: Context, combatants: list[str]) -> list[Field]:
    """A field for each deck that these combatants draw on, if the viewer may enter its cards."""
    if not may_use(context, "flips"):
        return []
    decks = dict.fromkeys(deck_of(fight_of(context), name) for name in combatants)
    hint = say("In the order turned. Leave it empty to let Phasekeeper flip.")
    return [
        field(
            f"flips.{deck}",
            "cards",
            say(
                "Real cards: {deck}", deck=context.name(deck) if deck in combatants else say("the GM's deck")
            ),
            hint=hint,
            advanced=True,
        )
        for deck in decks
        if context.controls(deck)
    ]


def _limited_traits(context: Context, combatant: Combatant) -> list[Field]:
    traits = fight_of(context)["pack"]["traits"]
    options = [
        option(name, label(name, trait), say("{count} left", count=left))
        for name in combatant["traits"]
        if "uses" in (trait := traits[name]) and qualifies(combatant, trait)
        if (left := uses_left(combatant, name, trait)) > 0
    ]
    return [field("use", "choices", say("Use"), options=options)] if options else []


def _attack_extras(context: Context, actor: str, targets: list[str]) -> list[Field]:
    overrides = forms.override_fields() if may_use(context, "cover") else []
    return overrides + real_cards(context, [actor, *targets])


def _attack_fields(context: Context, plans: list[ActionPlan]) -> list[Field]:
    first = plans[0].command
    combatant = fight_of(context)["combatants"][first["actor"]]
    targets = [plan.command["target"] for plan in plans]
    loaded = [
        name for name in combatant["weapons"] if combatant["ammo"].get(name) != 0 or first.get("overrule")
    ]
    weapon = weapon_field(combatant, loaded)
    if all(plan.command["weapon"] == first["weapon"] for plan in plans):
        weapon["default"] = first["weapon"]
    found = [target_field(context, targets), weapon]
    pairs = [(one, other) for one in loaded for other in loaded if one != other]
    seconds = [other for one, other in pairs if legal(context, {**first, "weapon": one, "second": other})]
    if seconds:
        found.append(weapon_field(combatant, list(dict.fromkeys(seconds)), "second"))
    return found + _attack_extras(context, first["actor"], targets)


def _fields(context: Context, command: Command, plans: list[ActionPlan]) -> list[Field]:
    fight, plan = fight_of(context), plans[0]
    combatant, kind = fight["combatants"][command["actor"]], kind_of(plan.action)
    found = _attack_fields(context, plans) if plan.attack else []
    if plan.route and "to" not in command and "path" not in command:
        hint = say("Leave it empty for the nearest square.") if plan.attack else say("Pick a square.")
        found.insert(0, field("to", "square", say("To"), hint=hint, required=not plan.attack))
        found.append(field("open_doors", "toggle", say("Open doors on the way"), advanced=True))
    elif kind == "reload":
        found.append({**weapon_field(combatant, _spent(combatant)), "default": plan.command["weapon"]})
    elif kind == "shake-off":
        entries = fight["pack"]["conditions"]
        options = [option(name, label(name, entries[name])) for name in minor_conditions(fight, combatant)]
        found.append(
            field("condition", "choice", say("Condition"), options=options, default=options[0]["value"])
        )
    elif kind == "speak":
        found.append(field("text", "text", say("Words")))
    elif kind == "other":
        found.append(field("label", "text", say("What it is")))
        found.append(field("cost", "number", say("Phases"), min=0, default=plan.action.get("cost", 0)))
        if combatant["mana"]:
            found.append(field("mana", "number", say("Mana"), min=0, max=combatant["mana"]))
    if plan.attack or kind != "speak":
        found += [{**each, "advanced": not plan.attack} for each in _limited_traits(context, combatant)]
    return found


def action_offer(context: Context, command: Command, plans: list[ActionPlan]) -> Offer:
    """`plans` are legal ways to complete `command`: one for each target, if it has any."""
    plan = plans[0]
    return offer(
        command,
        label(command["do"], plan.action),
        "turn",
        *_fields(context, command, plans),
        cost=plan.cost,
        lands=lands(context, plan),
        preview=bool(plan.attack or plan.route),
        house=plan.action.get("house", False),
    )


def _spent(combatant: Combatant) -> list[str]:
    return [
        name for name, left in combatant["ammo"].items() if left < (combatant["weapons"][name]["shots"] or 0)
    ]


def _samples(context: Context, command: Command) -> list[Command]:
    """What to add to `command` to try it."""
    fight, actor = fight_of(context), command["actor"]
    combatant, action = fight["combatants"][actor], fight["pack"]["actions"][command["do"]]
    kind = kind_of(action)
    if kind == "reload":
        return [{}] if _spent(combatant) else []
    if kind not in ("attack", "charge", "move"):
        return [{}]
    if combatant["at"] is None:
        return []
    if kind != "move":
        return [{"target": target} for target in enemies(context, actor)]
    mover = mover_for(context, actor)
    limit = allowance(combatant, action, effects_during(fight, command))
    # One step will nearly always do, and is quick to find.
    for within in (min(limit, 2), min(limit, limits.SPACES_SURVEYED)):
        for square in battle_map(context).reach(mover, within, action.get("straight_finish", 0)):
            if square != mover.body.at:
                return [{"to": list(square)}]
    return []


def offer_if_legal(context: Context, command: Command) -> list[Offer]:
    plans = [plan for sample in _samples(context, command) if (plan := legal(context, command | sample))]
    return [action_offer(context, command, plans)] if plans else []


def turn_offers(context: Context, actor: str) -> list[Offer]:
    actions = fight_of(context)["pack"]["actions"]
    found = [each for do in actions for each in offer_if_legal(context, {"do": do, "actor": actor})]
    hint = say("Leave the clock, and act just before or after someone else.")
    return [*found, offer({"do": "hold", "actor": actor}, say("Hold"), "turn", hint=hint)]


def opportunity_offers(context: Context, actor: str) -> list[Offer]:
    combatant = fight_of(context)["combatants"][actor]
    decline = offer(
        {"do": "decline", "actor": actor}, say("{name} declines", name=combatant["name"]), "prompt"
    )
    try:
        plan = plan_opportunity_attack(context, {"actor": actor}, Ruling({}))
    except Refusal:
        return [decline]
    weapon: Field = {**weapon_field(combatant, melee_weapons(combatant)), "default": plan.shots[0].weapon}
    weapon["advanced"] = len(weapon["options"]) == 1
    strike = offer(
        {"do": DECISION, "actor": actor},
        say("{name} strikes {target}", name=combatant["name"], target=context.name(plan.target)),
        "prompt",
        weapon,
        *_limited_traits(context, combatant),
        *_attack_extras(context, actor, [plan.target]),
        hint=say("An opportunity attack. It costs no phases."),
        preview=True,
        house=True,
    )
    return [strike, decline]
