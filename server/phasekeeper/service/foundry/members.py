"""Keeps the fight's combatants and the tracker's the same. The mark says who was in both last time."""

from typing import NamedTuple

from phasekeeper.core.refusal import Refusal
from phasekeeper.core.text import say
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import Token


class Roll(NamedTuple):
    #: Tokens to put back into the combat, and to take out of it.
    enlist: list[str]
    dismiss: list[str]
    #: For the next mark.
    members: list[str]


def _admit(exchange: Exchange, token: Token) -> None:
    state = exchange.encounter.state
    try:
        refusal = exchange.attempt(
            token.combatant(state["pack"]) | {"do": "add", "actor": token.fresh_id(state["combatants"])}
        )
    except Refusal as unfit:
        if unfit.code != "invalid":
            raise
        exchange.problems.append(token.problem(unfit.reason))
        return
    if refusal:
        exchange.problems.append(
            token.problem(say("{name}: {reason}", name=token.name, reason=refusal.reason))
        )
    else:
        exchange.differences.append(say("{name} has come into the fight.", name=token.name))


def follow_members(exchange: Exchange, tokens: list[Token]) -> Roll:
    ids, before = exchange.ids(), set(exchange.mark["members"])
    present = {token.uuid for token in tokens}
    running = not exchange.encounter.state["ended"]

    def is_foundrys_doing(uuid: str, arrived: bool) -> bool:
        if exchange.verdict:
            return exchange.verdict == "foundry"
        return (digest(uuid) in before) != arrived

    roll = Roll([], [], [])
    for uuid, actor in ids.items():
        if uuid in present:
            continue
        name = exchange.encounter.state["combatants"][actor]["name"]
        if not is_foundrys_doing(uuid, arrived=False):
            roll.enlist.append(uuid)
        elif running and not exchange.attempt({"do": "remove", "actor": actor}):
            exchange.differences.append(say("{name} has left the fight.", name=name))
    for token in tokens:
        if token.uuid in ids:
            continue
        if not is_foundrys_doing(token.uuid, arrived=True):
            roll.dismiss.append(token.uuid)
        elif running:
            _admit(exchange, token)
    roll.members.extend(sorted(map(digest, present & {*exchange.ids(), *roll.dismiss})))
    return roll
