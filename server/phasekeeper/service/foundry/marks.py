"""The flag on a combat that says which encounter it is, and how far it has been written back."""

from phasekeeper.engine.log import Log
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.stamps import digest


def first_mark(encounter: str, rules: str) -> Json:
    return {
        "version": 1,
        "encounter": encounter,
        "rules": rules,
        "seq": -1,
        "proof": "",
        "timeline": 0,
        "members": [],
        "clocked": False,
        "ruler": "",
        "turn": "",
        "ended": False,
    }


def proof_of(log: Log, seq: int) -> str:
    """Made from what is public alone, since every browser gets it, and a choice of seven is easily guessed."""
    return digest(log[seq].public)


def is_ahead(mark: Json, log: Log) -> bool:
    """Whether Foundry has seen commands that this log doesn't have, as when a backup is restored."""
    seq: int = mark["seq"]
    return seq >= len(log) or (seq >= 0 and mark["proof"] != proof_of(log, seq))
