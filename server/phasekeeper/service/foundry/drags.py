"""What it means that a token isn't where the fight has it."""

from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.service.foundry.comparison import PROPOSED, Comparison
from phasekeeper.service.foundry.judging import judge
from phasekeeper.service.foundry.places import as_given, square_of
from phasekeeper.service.foundry.stamps import digest


def travelling(compared: Comparison) -> tuple[str, ...]:
    """The fields that a move changes. A change of level is no move, and takes its elevation with it."""
    shown, held = compared.shown, compared.held
    return ("at", "elevation") if shown.get("level") == held["level"] and "elevation" in shown else ("at",)


def judge_positions(comparisons: list[Comparison], mirror: Mirror) -> None:
    """A rider that is dragged along with its mount shares that move, whatever comes of it."""
    placed = {compared.actor: compared for compared in comparisons if "at" in compared.shown}
    carriers = {actor: _dragged_mount(compared, placed) for actor, compared in placed.items()}
    for actor, compared in placed.items():
        if carriers[actor] is None:
            _judge_position(compared, mirror)
    for actor, compared in placed.items():
        if (mount := carriers[actor]) and mount.undecided & {"at", "elevation"}:
            compared.undecided.update(travelling(compared))
            if mount.proposed:
                compared.proposed = mount.proposed | pick(compared.shown, "at", "elevation")


def _dragged_mount(rider: Comparison, placed: dict[str, Comparison]) -> Comparison | None:
    """The lowest, where one rides another in turn."""
    if rider.exchange.regridded or not (mount := placed.get(rider.combatant.get("rides", ""))):
        return None
    on_the_map = mount.shown["at"] and rider.shown["at"]
    dragged = mount.token.sent["moving"] or any(map(mount.is_edited, _astray(mount)))
    return _dragged_mount(mount, placed) or (mount if on_the_map and dragged else None)


def _astray(compared: Comparison) -> list[str]:
    return [field for field in travelling(compared) if compared.shown[field] != compared.held[field]]


def _judge_position(compared: Comparison, mirror: Mirror) -> None:
    exchange, token = compared.exchange, compared.token
    arrives = not compared.known and compared.held["at"] is None
    if token.parked and compared.shown["at"] is None and (arrives or compared.is_edited("at")):
        exchange.tell(token.left_off())
    if token.sent["moving"]:
        compared.undecided.update(travelling(compared))
    elif compared.shown["at"] is None or compared.held["at"] is None:
        _follow_on_and_off(compared)
    elif exchange.regridded:
        compared.taken += [field for field in _astray(compared) if field == "at" or compared.is_edited(field)]
    elif _was_snapped(compared):
        compared.taken.append("at")
    elif astray := _astray(compared):
        _judge_drag(compared, mirror, astray)


def _was_snapped(compared: Comparison) -> bool:
    """The first release had a gridless token on its nearest square, and a big hex token in the usual shape."""
    shown, held = compared.shown, compared.held
    if shown["at"] == held["at"] or held["at"] != compared.stamped.get("at"):
        return False
    reshaped = shown.get("shape") != held.get("shape")
    return compared.is_newly_read("height") and (reshaped or square_of(shown["at"]) == held["at"])


def _judge_drag(compared: Comparison, mirror: Mirror, astray: list[str]) -> None:
    exchange, token, offered = compared.exchange, compared.token, _offered(compared)
    unmoved = all(compared.held[field] == compared.stamped.get(field) for field in travelling(compared))
    # In a game with no move to propose, and before there is a turn order, tokens move freely.
    takes_turns = "propose" in exchange.encounter.rules.commands and bool(mirror["order"])
    # A token's first hex shifts with its size and shape, though it hasn't moved.
    redrawn = compared.is_edited("span") or compared.is_edited("shape")
    edited = [field for field in astray if compared.is_edited(field)]
    answered = exchange.verdict or any(compared.key(field) in exchange.answers for field in astray)

    if keep := exchange.answers.get(_key(compared)):
        compared.taken += astray if keep == "foundry" else []
    elif answered or redrawn or not edited:
        _judge_each(compared, astray)
    elif takes_turns and unmoved and _may_still_move(compared, mirror, offered):
        _propose(compared, offered)
    elif offered is not None:
        # Whatever the combatant did instead stands, and the write-back puts the token there.
        return
    elif takes_turns and token.edited_by_gm(edited[0]) is False:
        exchange.tell(say("That token can't move now, so it was put back."), dragged=token.uuid)
    elif not takes_turns and unmoved:
        compared.taken += astray
    else:
        _judge_each(compared, astray)


def _judge_each(compared: Comparison, fields: list[str]) -> None:
    for field in fields:
        judge(compared, field)


def _follow_on_and_off(compared: Comparison) -> None:
    """A token on another scene or in the padding is off the map, and one that is moved onto it has that square."""
    encounter, token = compared.exchange.encounter, compared.token
    if compared.shown["at"] == compared.held["at"]:
        return
    # Straight after an undo this waits, or undo could never get past it.
    stepping_back = encounter.log[encounter.seq].kind in ("undo", "redo")
    if compared.is_edited("at") or not (token.sent["on_scene"] or stepping_back):
        compared.taken += [field for field in token.place if field != "at"]
        compared.taken.append("at")


def _key(compared: Comparison) -> str:
    return digest("drag", *map(compared.key, travelling(compared)))


def _offered(compared: Comparison) -> Json | None:
    """How this very drag was stamped when it was first offered, if it has been."""
    proposed, shown = compared.token_stamp.get(PROPOSED), compared.shown
    if not isinstance(proposed, dict) or proposed.get("at") != shown["at"]:
        return None
    if proposed.get("elevation", shown["elevation"]) != shown["elevation"]:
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
    exchange, editor = compared.exchange, compared.token.editor(_astray(compared)[0])
    user = editor["user"] if editor else (offered or {}).get("user")
    seq = offered["seq"] if offered else exchange.encounter.seq
    compared.undecided.update(travelling(compared))
    compared.proposed = pick(compared.shown, "at", "elevation") | {"seq": seq, "user": user}
    exchange.proposal = {
        "key": _key(compared),
        "token": compared.token.uuid,
        "actor": compared.actor,
        "move": _move(compared),
        "user": user,
    }


def _move(compared: Comparison) -> Json:
    """With no waypoints, or after a second drag from somewhere else, the service finds the best way."""
    move = as_given(pick(compared.shown, "at", *_astray(compared)), compared.exchange.pixels)
    goal = move.pop("at")
    if "offset" in move:
        move["offset"] = move["offset"] or [0, 0]
    cells = [compared.token.cell_at(x, y) for x, y in compared.token.sent["drag"]]
    cells = [cell for place, cell in enumerate(cells) if place == 0 or cell != cells[place - 1]]
    if len(cells) > 2 and cells[0] == compared.combatant["at"] and cells[-1] == goal:
        return {"path": cells[1:]} | move
    return {"to": goal} | move
