"""What it means that a token isn't where the fight has it."""

from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.comparison import PROPOSED, Comparison
from phasekeeper.service.foundry.judging import judge


def judge_position(compared: Comparison, mirror: Mirror) -> None:
    exchange, token = compared.exchange, compared.token
    shown, held = compared.shown["at"], compared.held["at"]
    unmoved = held == compared.stamped.get("at")
    offered = _offered(compared)
    # In a game with no move to propose, and before there is a turn order, tokens move freely.
    takes_turns = "propose" in exchange.encounter.rules.commands and bool(mirror["order"])

    if token.sent["moving"]:
        compared.undecided.add("at")
    elif shown == held:
        return
    elif shown is None or held is None:
        _follow_between_scenes(compared)
    elif exchange.regridded:
        compared.taken.append("at")
    elif exchange.verdict or compared.key("at") in exchange.answers or not compared.is_edited("at"):
        judge(compared, "at")
    elif takes_turns and unmoved and _may_still_move(compared, mirror, offered):
        _propose(compared, offered)
    elif offered is not None:
        # Whatever the combatant did instead stands, and the write-back puts the token there.
        return
    elif takes_turns and token.edited_by_gm("at") is False:
        exchange.tell(say("That token can't move now, so it was put back."), dragged=token.uuid)
    elif not takes_turns and unmoved:
        compared.taken.append("at")
    else:
        judge(compared, "at")


def _follow_between_scenes(compared: Comparison) -> None:
    """A token on another scene is off the map, and one that is moved onto the map has that square."""
    encounter = compared.exchange.encounter
    # Straight after an undo this waits, or undo could never get past it.
    stepping_back = encounter.log[encounter.seq].kind in ("undo", "redo")
    if compared.is_edited("at") or (compared.shown["at"] is None and not stepping_back):
        compared.taken += [field for field in compared.token.place if field != "at"]
        compared.taken.append("at")


def _offered(compared: Comparison) -> Json | None:
    """How this very drag was stamped when it was first offered, if it has been."""
    proposed = compared.token_stamp.get(PROPOSED)
    if not isinstance(proposed, dict) or proposed.get("at") != compared.shown["at"]:
        return None
    seq = proposed.get("seq")
    return proposed if isinstance(seq, int) and seq >= 0 else None


def _may_still_move(compared: Comparison, mirror: Mirror, offered: Json | None) -> bool:
    """A combatant that did something else instead can come straight up again, but its drag is over."""
    encounter = compared.exchange.encounter
    later = () if offered is None else range(offered["seq"] + 1, len(encounter.log))
    commands = (encounter.log[seq].command for seq in later)
    acted = any(each.get("actor") == compared.actor and each["do"] != "set" for each in commands)
    return mirror["up"] == compared.actor and not (acted or encounter.state["waiting"])


def _propose(compared: Comparison, offered: Json | None) -> None:
    """Who dragged it is stamped, since the browser that saw that may be reloaded."""
    exchange, editor = compared.exchange, compared.token.editor("at")
    user = editor["user"] if editor else (offered or {}).get("user")
    seq = offered["seq"] if offered else exchange.encounter.seq
    compared.undecided.add("at")
    compared.proposed = {"at": compared.shown["at"], "seq": seq, "user": user}
    exchange.proposal = {
        "key": compared.key("at"),
        "token": compared.token.uuid,
        "actor": compared.actor,
        "move": _move(compared),
        "user": user,
    }


def _move(compared: Comparison) -> Json:
    """With no waypoints, or after a second drag from somewhere else, the service finds the best way."""
    goal = compared.shown["at"]
    cells = [compared.token.cell_at(x, y) for x, y in compared.token.sent["drag"]]
    cells = [cell for place, cell in enumerate(cells) if place == 0 or cell != cells[place - 1]]
    if len(cells) > 2 and cells[0] == compared.held["at"] and cells[-1] == goal:
        return {"path": cells[1:]}
    return {"to": goal}
