"""What a PC of a campaign brings with it, when it is added to a fight that has been made already."""

from typing import Any

from phasekeeper.engine.game import Game
from phasekeeper.engine.values import Json, Setup


def _left_with(departure: Json) -> Json:
    """A full track is left out, so that a PC who is removed and remade with more STUN isn't hurt by that."""
    full = {name: most for name, most in departure.get("fresh", {}).items() if most}
    kept = departure["kept"] or {}
    return {key: value for key, value in kept.items() if key not in full or value != full[key]}


def brought_by(add: Json, rules: Game[Any], setup: Setup, departed: Json) -> Json:
    """The `carried` to give a checked `add`. What the command says itself has the last word."""
    # A token's wounds come from its sheet.
    if not setup.get("campaign") or add.get("external_id"):
        return {}
    spec = setup["pack"].get("profiles", {}).get(add.get("profile"), {}) | add
    if spec.get("kind") != "pc" or "carried" in add or rules.defeat_field in add:
        return {}
    character = add.get("character") or add["actor"]
    earlier = setup.get("carried", {}).get(character, {})
    kept = _left_with(departed[character]) if character in departed else earlier
    return {key: value for key, value in kept.items() if key not in add}
