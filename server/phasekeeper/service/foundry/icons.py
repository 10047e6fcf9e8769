"""Keeps the fight's conditions and the tokens' status icons alike. The module says which icon is which condition."""

from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import label
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import CombatToken


def condition_names(exchange: Exchange) -> dict[str, str]:
    conditions = exchange.encounter.state["pack"].get("conditions", {})
    return {key: label(key, each.get("name")) for key, each in conditions.items()}


def _held(exchange: Exchange, actor: str) -> set[str]:
    return {*exchange.encounter.state["combatants"][actor].get("conditions", ())}


def _verdict(exchange: Exchange, token: CombatToken, condition: str, is_on: bool) -> str | None:
    """Whose word stands on an icon that somebody has toggled. None until the GM has said."""
    icons, by_gm = token.sent["icons"], token.edited_by_gm(f"icons.{condition}")
    # An icon that a character enters with is like a wound on its sheet.
    if by_gm or (by_gm is None and not icons["ours"]):
        return "foundry"
    values: dict[str, Text] = {"name": token.name, "condition": condition_names(exchange)[condition]}
    text = (
        say("{name}'s token was given the icon for {condition}.", **values)
        if is_on
        else say("The icon for {condition} was taken off {name}'s token.", **values)
    )
    answers = (
        (say("Give the condition") if is_on else say("End the condition")),
        say("Put the icon back as it was"),
    )
    key, kind = digest("icon", token.uuid, condition, is_on), "away" if by_gm is None else "player"
    return exchange.verdict or exchange.ask(key, kind, token.uuid, text, *answers)


def take_icons(exchange: Exchange, cast: dict[str, CombatToken]) -> dict[str, set[str]]:
    """Gives or ends the conditions whose icons were toggled. Returns, by combatant, those still to be decided."""
    undecided: dict[str, set[str]] = {actor: set() for actor in cast}
    known = condition_names(exchange)
    for actor, token in cast.items():
        if (
            not (icons := token.sent["icons"])
            or not exchange.sent["icons"]
            or exchange.encounter.state["ended"]
        ):
            continue
        shown = {*icons["shown"]}
        toggled = (shown ^ {*icons["written"]}) & (shown ^ _held(exchange, actor))
        for condition in sorted(toggled & known.keys()):
            do = "add-condition" if condition in shown else "end-condition"
            if (keep := _verdict(exchange, token, condition, condition in shown)) is None:
                undecided[actor].add(condition)
            elif keep == "foundry" and (
                refusal := exchange.attempt({"do": do, "actor": actor, "condition": condition})
            ):
                exchange.tell(refusal.reason)
    return undecided


def icon_write(
    exchange: Exchange, actor: str, token: CombatToken, conditions: list[str], undecided: set[str]
) -> Json | None:
    """`conditions` are as the players know them. A hidden token gets no icon, which every browser would see."""
    if not (icons := token.sent["icons"]):
        return None
    shown, written = {*icons["shown"]} & condition_names(exchange).keys(), {*icons["written"]}
    if exchange.encounter.state["ended"] or not exchange.sent["icons"]:
        wanted, stamp = shown - written, set()
    else:
        is_hidden = exchange.encounter.state["combatants"][actor]["hidden"]
        held = {*conditions} & shown if is_hidden else {*conditions}
        wanted, stamp = (held - undecided) | (shown & undecided), (held - undecided) | (written & undecided)
    if (wanted, stamp) == (shown, written):
        return None
    return {
        "token": token.uuid,
        "give": sorted(wanted - shown),
        "end": sorted(shown - wanted),
        "written": sorted(stamp),
    }
