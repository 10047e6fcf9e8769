"""All that a viewer can do now: prompts, the turn's actions, the flow of the fight and the GM's corrections."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.shared.maps import map_offers
from phasekeeper.games.towers import forms
from phasekeeper.games.towers.amending import can_amend
from phasekeeper.games.towers.carry_over import healed_by_rest
from phasekeeper.games.towers.holding import released
from phasekeeper.games.towers.offers import (
    offer_if_legal,
    opportunity_offers,
    real_cards,
    target_field,
    turn_offers,
)
from phasekeeper.games.towers.planning import actions_of_kind
from phasekeeper.games.towers.state import GM_DECK, fight_of, stands, up


def _rest_hint(context: Context) -> Text:
    healed = [
        say("{name} ({changes})", name=context.name(name), changes=changes)
        for name, changes in healed_by_rest(fight_of(context)).items()
    ]
    if not healed:
        return say("Nobody needs healing. Conditions end, and the decks are whole")
    return say("Heals {who}. Conditions end, and the decks are whole", who=listed(healed))


def _start(context: Context) -> list[Offer]:
    fight = fight_of(context)
    fighting = [name for name, combatant in fight["combatants"].items() if stands(combatant)]
    if not fighting:
        return []
    fields = []
    if fight["carried"]:
        ways = [
            option("carry", say("Carry over"), say("Wounds, mana, ammunition, conditions and decks")),
            option("reshuffle", say("Reshuffle"), say("Carry over, but with whole decks")),
            option("rest", say("Rest"), _rest_hint(context)),
        ]
        fields.append(field("carry", "choice", say("From the last fight"), options=ways, default="carry"))
    hint = say("For surprise. Leave it empty to go by initiative.")
    for name in fighting:
        first = say("First phase: {name}", name=context.name(name))
        fields.append(field(f"phases.{name}", "number", first, hint=hint, min=0, advanced=True))
    return [offer({"do": "start"}, say("Start"), "flow", *fields, *real_cards(context, fighting))]


def _on_the_clock(context: Context) -> list[Offer]:
    fight, found = fight_of(context), []
    actor = up(fight)
    if actor is not None and context.controls(actor):
        found += turn_offers(context, actor)
        ready = released(fight)
        if actor in ready and (others := [name for name in ready if name != actor and context.sees(name)]):
            found.append(
                offer({"do": "defer", "actor": actor}, say("Defer"), "turn", target_field(context, others))
            )
    for name in fight["holding"]:
        if context.controls(name):
            found.append(
                offer(
                    {"do": "release", "actor": name}, say("{name} acts now", name=context.name(name)), "aside"
                )
            )
    return found


def _flow(context: Context) -> list[Offer]:
    fight, found = fight_of(context), []
    if fight["stopped"]:
        found.append(offer({"do": "advance"}, say("Move the clock on"), "flow"))
    if (fight["holding"] or released(fight)) and "delay" in fight["pack"]["actions"]:
        hint = say("Ends a stand-off: every holder takes a delay.")
        found.append(offer({"do": "force-delay"}, say("Force a delay"), "aside", hint=hint))
    for name, combatant in fight["combatants"].items():
        if (combatant["hidden"] or combatant["reserve"]) and not combatant["defeated"]:
            who = combatant["name"]
            if combatant["reserve"]:
                joins = say("{name} joins", name=who)
                found.append(
                    offer({"do": "join", "actor": name}, joins, "aside", *real_cards(context, [name]))
                )
            hint = say("Reveals it and puts it up now.")
            found.append(
                offer({"do": "ambush", "actor": name}, say("Ambush: {name}", name=who), "aside", hint=hint)
            )
    if actor := up(fight):
        for do in actions_of_kind(fight, "attack")[:1]:
            for attack in offer_if_legal(context, {"do": do, "actor": actor, "overrule": True}):
                found.append({**attack, "label": say("Attack, overruling the rules"), "group": "correction"})
    return found


def _corrections(context: Context) -> list[Offer]:
    fight = fight_of(context)
    decks = [
        option(name, say("The GM's deck") if name == GM_DECK else context.name(name))
        for name in fight["decks"]
    ]
    deck = field("deck", "choice", say("Deck"), options=decks, hint=say("Leave it empty for all of them."))
    found = [offer({"do": "reshuffle"}, say("Reshuffle"), "correction", deck)]
    if context.history.put_seen_cards_back():
        hint = say("Everyone has seen the cards that Undo put back on top. The discards stay out.")
        shuffle = {"do": "reshuffle", "keep_discards": True}
        found.append(offer(shuffle, say("Shuffle the cards left"), "aside", hint=hint))
    if can_amend(context):
        hint = say("Works the last attack out again, with the same cards.")
        fields = forms.override_fields(advanced=False)
        found.append(offer({"do": "amend"}, say("Amend the last attack"), "correction", *fields, hint=hint))
    if not fight["combatants"]:
        return found
    who = target_field(context, list(fight["combatants"]), "actor")
    found.append(
        offer(
            {"do": "set"},
            say("Correct a combatant"),
            "correction",
            who,
            *forms.correction_fields(fight["phase"]),
        )
    )
    if fight["pack"]["conditions"]:
        fields = forms.condition_fields(fight["pack"])
        found.append(offer({"do": "add-condition"}, say("Give a condition"), "correction", who, *fields))
    for name, combatant in fight["combatants"].items():
        if combatant["conditions"]:
            which = forms.entry_field(
                "condition", "choice", say("Condition"), fight["pack"]["conditions"], combatant["conditions"]
            )
            which |= {"required": True, "default": next(iter(combatant["conditions"]))}
            ends = say("End a condition on {name}", name=combatant["name"])
            found.append(offer({"do": "end-condition", "actor": name}, ends, "correction", which))
    return found


def _fates(context: Context) -> list[Offer]:
    fallen = [
        name
        for name, each in fight_of(context)["combatants"].items()
        if each["defeated"] and each["kind"] == "npc" and each["fate"] is None and context.sees(name)
    ]
    if not fallen or context.viewer == frozenset():
        return []
    fates = [option("wounded", say("Wounded")), option("dead", say("Dead"))]
    which = field("fate", "choice", say("Fate"), options=fates, default="wounded", required=True)
    return [offer({"do": "fate"}, say("Dead or wounded?"), "aside", target_field(context, fallen), which)]


def menu(context: Context) -> list[Offer]:
    fight = fight_of(context)
    if fight["ended"]:
        return []
    owing = [owed["actor"] for owed in fight["waiting"]]
    found = [
        each for actor in owing if context.controls(actor) for each in opportunity_offers(context, actor)
    ]
    running = fight["started"] and not owing
    if running:
        found += _on_the_clock(context)
    if context.is_gm:
        found += _flow(context) if running else [] if fight["started"] else _start(context)
        found += [*_corrections(context), offer({"do": "end-fight"}, say("End Fight"), "flow")]
    return found + _fates(context) + map_offers(context)
