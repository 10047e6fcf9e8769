"""The forms for a profile, a weapon and the options."""

from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import options_form
from phasekeeper.games.shared.packs import entries_of
from phasekeeper.games.towers.actions.correct import POOLS
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.pack import PackWeapon
from phasekeeper.games.towers.model.pack_actions import POWER
from phasekeeper.games.towers.model.specs import CarriedWeapon, TowersSpec


def forms_for(pack: Json) -> dict[str, list[Field]]:
    powers = {do: action for do, action in pack.get("actions", {}).items() if action.get("kind") == POWER}
    entries = entries_of(pack | {"powers": powers})
    kind, hand, keywords = form_of(CarriedWeapon, entries, only=("type", "off_hand", "keywords"))
    carried: list[Field] = [kind, hand, {**keywords, "advanced": True}]
    profile = [
        *form_of(TowersSpec, entries, only=("kind", "side", "stats", "armor")),
        field("weapons", "table", say("Weapons"), fields=carried),
        *form_of(
            TowersSpec,
            entries,
            only=("class_name", "class_rank", "traits", "powers", "size", "group", "reserve"),
        ),
    ]
    return {
        "profile": profile,
        "weapons": form_of(PackWeapon, entries),
        "mirrored": POOLS,
        "options": options_form(TowersOptions),
    }
