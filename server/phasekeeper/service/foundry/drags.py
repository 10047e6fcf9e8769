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
    proposed_at = _proposed_at(compared)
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
    elif takes_turns and unmoved and _may_still_move(compared, mirror, proposed_at):
        compared.undecided.add("at")
        compared.proposed = {
            "at": shown,
            "seq": exchange.encounter.seq if proposed_at is None else proposed_at,
        }
        exchange.proposal = {
            "key": compared.key("at"),
            "token": token.uuid,
            "actor": compared.actor,
            "move": _move(compared),
        }
    elif proposed_at is not None:
        # Whatever the combatant did instead stands, and the write-back puts the token there.
        return
    elif takes_turns and by_gm is False:
        exchange.tell(say("That token can't move now, so it was put back."), dragged=token.uuid)
    elif not takes_turns and unmoved:
        compared.taken["at"] = shown
    else:
        compared.judge("at")


def _proposed_at(compared: Comparison) -> int | None:
    """The `seq` at which this very drag was first offered, if it has been."""
    proposed = compared.token_stamp.get(PROPOSED)
    if not isinstance(proposed, dict) or proposed.get("at") != compared.shown["at"]:
        return None
    seq = proposed.get("seq")
    return seq if isinstance(seq, int) and seq >= 0 else None


def _may_still_move(compared: Comparison, mirror: Mirror, since: int | None) -> bool:
    """A combatant that did something else instead can come straight up again, but its drag is over."""
    encounter = compared.exchange.encounter
    later = () if since is None else range(since + 1, len(encounter.log))
    commands = (encounter.log[seq].command for seq in later)
    acted = any(each.get("actor") == compared.actor and each["do"] != "set" for each in commands)
    return mirror["up"] == compared.actor and not (acted or encounter.state["waiting"])


def _move(compared: Comparison) -> Json:
    """With no waypoints, or after a second drag from somewhere else, the service finds the best way."""
    goal = compared.shown["at"]
    cells = [compared.token.cell_at(x, y) for x, y in compared.token.sent["drag"]]
    cells = [cell for place, cell in enumerate(cells) if place == 0 or cell != cells[place - 1]]
    if len(cells) > 2 and cells[0] == compared.held["at"] and cells[-1] == goal:
        return {"path": cells[1:]}
    return {"to": goal}
