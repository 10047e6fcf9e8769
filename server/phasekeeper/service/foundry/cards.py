"""The chat cards for what has happened since the combat's mark."""

from phasekeeper.core.log import Entry
from phasekeeper.core.values import Json
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest

#: These show on the canvas, and a card for every nudged token would bury the fight. The log has them all.
_QUIET = ("set", "remove", "options", "door")


def _has_card(entry: Entry) -> bool:
    if entry.public is None:
        return False
    blocks = entry.public["blocks"]
    if entry.kind in ("undo", "redo"):
        return bool(blocks)
    if entry.command["do"] in _QUIET:
        return any(block["kind"] in ("cards", "dice") for block in blocks)
    return entry.kind == "action"


def cards_since(exchange: Exchange, after: int, timeline: int) -> list[Json]:
    """Only a `fresh` card may be posted, so one that was deleted stays deleted. Whispers aren't secret."""
    log, combatants = exchange.encounter.log, exchange.encounter.state["combatants"]
    undone: dict[int, bool] = {}
    for seq in range(after + 1, len(log)):
        entry = log[seq]
        undone[seq] = False
        undone[entry.origin] = entry.kind == "undo"
        if amended := log[entry.origin].result.get("amends"):
            undone[amended] = entry.kind != "undo"
    return [
        {
            "id": digest(exchange.table.id, timeline, seq),
            "seq": seq,
            "report": report,
            "token": combatants.get(report["actor"], {}).get("external_id"),
            "undone": struck,
            "fresh": seq > after,
        }
        for seq, struck in sorted(undone.items())
        if _has_card(log[seq]) and (report := log[seq].public)
    ]
