"""What it means that a token isn't where the fight has it."""

from phasekeeper.core.ruleset import Mirror
from phasekeeper.core.text import say
from phasekeeper.core.values import Json
from phasekeeper.service.foundry.comparison import PROPOSED, Comparison


def judge_position(compared: Comparison, mirror: Mirror) -> None:
    exchange, token = compared.exchange, compared.token
    shown, held = compared.shown["at"], compared.held["at"]
    by_gm = token.edited_by_gm("at")
    unmoved = held == compared.stamped.get("at")
    was_proposed = compared.token_stamp.get(PROPOSED) == shown
    # In a game with no move to propose, and before there is a turn order, tokens move freely.
    takes_turns = "propose" in exchange.encounter.rules.commands and bool(mirror["order"])

    if token.sent["moving"]:
        compared.undecided.add("at")
    elif shown == held:
        return
    elif exchange.regridded:
        compared.taken["at"] = shown
    elif exchange.verdict or compared.key("at") in exchange.answers or not compared.is_edited("at"):
        compared.judge("at")
    elif (
        takes_turns and unmoved and mirror["up"] == compared.actor and not exchange.encounter.state["waiting"]
    ):
        compared.undecided.add("at")
        compared.proposed = shown
        exchange.proposal = {
            "key": compared.key("at"),
            "token": token.uuid,
            "actor": compared.actor,
            "move": _move(compared),
        }
    elif was_proposed:
        # Whatever the combatant did instead stands, and the write-back puts the token there.
        return
    elif takes_turns and by_gm is False:
        exchange.tell(say("That token can't move now, so it was put back."), dragged=token.uuid)
    elif not takes_turns and unmoved:
        compared.taken["at"] = shown
    else:
        compared.judge("at")


def _move(compared: Comparison) -> Json:
    """With no waypoints, or after a second drag from somewhere else, the service finds the best way."""
    goal = compared.shown["at"]
    cells = [compared.token.cell_at(x, y) for x, y in compared.token.sent["drag"]]
    cells = [cell for place, cell in enumerate(cells) if place == 0 or cell != cells[place - 1]]
    if len(cells) > 2 and cells[0] == compared.held["at"] and cells[-1] == goal:
        return {"path": cells[1:]}
    return {"to": goal}
