"""A token's saved profile: what it makes of a combatant, and putting an earlier one back."""

import json
from typing import Any

from cachetools import cachedmethod

from phasekeeper.engine import limits
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.encounter import opened
from phasekeeper.engine.mirror import MirroredCombatant
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.service.foundry.later_entries import LaterEntries
from phasekeeper.service.foundry.stamps import digest


def as_kept(saved: Any) -> Json:
    """The field under which the fight keeps a saved profile. Nothing, for one too long to keep."""
    text = json.dumps(saved)
    return {"external_profile": text} if len(text) <= limits.PROFILE_LENGTH else {}


def kept_by(combatant: Json) -> Json | None:
    try:
        saved = json.loads(combatant.get("external_profile", "null"), parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None
    return saved if isinstance(saved, dict) else None


def digests(profile: Json) -> Json:
    """How a profile is stamped: enough to tell which of its fields have changed."""
    return {key: digest(value) for key, value in profile.items()}


class Recruiter:
    """Says what profiles alone would make of combatants, under one fight's options and pack."""

    def __init__(self, game: GameFormat, fight: Json, later: LaterEntries | None = None) -> None:
        self._later = later or LaterEntries(game, fight["pack"])
        self._game, self._setup = game, pick(fight, "title", "options", "pack")
        #: Mooks share a profile.
        self._made: dict[str, MirroredCombatant | None] = {}

    @cachedmethod(lambda self: self._made, key=lambda self, profile: digest(profile))
    def fresh(self, profile: Json) -> MirroredCombatant | None:
        """None for a profile that the rules refuse."""
        rules = self._game.rules
        try:
            spec = self._later.spelt_out(self._game.combatant.check(profile))
            setup = self._setup | {"combatants": {"one": spec}}
            return rules.mirror(opened(rules, setup, None, Chance(0)))["combatants"]["one"]
        except Refusal:
            return None
