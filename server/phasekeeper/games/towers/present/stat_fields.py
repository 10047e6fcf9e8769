"""The stats in a form: the game's own, and those that the pack declares."""

from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, Option, field, option
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.model.specs import TowersSpec


def stat_fields(pack: Json) -> list[Field]:
    declared = [
        field(
            f"stats.{stat}",
            "number",
            f"{entry['name']} ({stat})" if entry.get("name") else stat,
            min=0,
            default=entry.get("default", 0),
            advanced=True,
        )
        for stat, entry in pack.get("stats", {}).items()
    ]
    return [*form_of(TowersSpec, only=("stats",)), *declared]


def stat_options(pack: Json, *first: str) -> list[Option]:
    """All of them, beginning with the likeliest."""
    labels = {each["name"].removeprefix("stats."): each["label"] for each in stat_fields(pack)}
    return [option(stat, labels[stat]) for stat in dict.fromkeys([*first, *pack.get("stats", {}), *labels])]
