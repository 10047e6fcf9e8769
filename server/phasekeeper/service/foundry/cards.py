"""The chat cards for what has happened since the combat's mark."""

from phasekeeper.engine.events import Event
from phasekeeper.engine.log import Entry
from phasekeeper.engine.report import report
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import CombatToken

#: These show on the canvas, and a card for every nudged token would bury the fight. The log has them all.
_QUIET = ("set", "remove", "options", "door")


def _has_card(entry: Entry) -> bool:
    if entry.public is None:
        return False
    blocks = entry.public["blocks"]
    if entry.kind in ("undo", "redo"):
        # Striking the card out says that its cards go back.
        return bool(blocks) and not entry.result.get("cards_seen")
    if entry.command["do"] in _QUIET:
        return any(block["kind"] in ("cards", "dice") for block in blocks)
    return entry.kind == "action"


def _hides_or_reveals(event: Event) -> bool:
    return event.path[0] == "combatants" and event.path[2:] == ("hidden",)


def cards_since(exchange: Exchange, cast: dict[str, CombatToken], after: int, timeline: int) -> list[Json]:
    """Only a `fresh` card may be posted, so one that was deleted stays deleted. Whispers aren't secret."""
    log, public = exchange.encounter.log, exchange.live.public_log()
    # Hiding somebody can take back what any earlier card said.
    retell = any(any(map(_hides_or_reveals, log[seq].events)) for seq in range(after + 1, len(log)))
    undone: dict[int, bool] = {}
    for seq in range(1 if retell else after + 1, len(log)):
        entry = log[seq]
        undone[seq] = False
        undone[entry.origin] = entry.kind == "undo"
        if amended := log[entry.origin].result.get("amends"):
            undone[amended] = entry.kind != "undo"
    cards = []
    for seq in filter(lambda seq: _has_card(log[seq]), sorted(undone)):
        told = public.report(log[seq])
        speaker = cast.get(told["actor"] or "") if told else None
        cards.append(
            {
                "id": digest(exchange.live.id, timeline, seq),
                "seq": seq,
                "report": told or report(say("No longer shown")),
                "token": speaker and speaker.uuid,
                "undone": undone[seq],
                "told": digest(told),
                "fresh": seq > after and told is not None,
            }
        )
    return cards
