"""The forms for a profile, a weapon, a power and the options."""

from phasekeeper.engine.forms import folded, form_of
from phasekeeper.engine.offers import Field
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import options_form
from phasekeeper.games.shared.packs import entries_of
from phasekeeper.games.towers.actions.correct import POOLS
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.pack import PackWeapon
from phasekeeper.games.towers.present.power_form import power_form
from phasekeeper.games.towers.present.profile_form import profile_form


def forms_for(pack: Json) -> dict[str, list[Field]]:
    weapon = form_of(PackWeapon, entries_of(pack))
    for each in weapon:
        if each["name"] == "keywords":
            each["options"] = folded(each["options"])
    return {
        "profile": profile_form(pack),
        "weapons": weapon,
        "powers": power_form(pack),
        "mirrored": POOLS,
        "options": options_form(TowersOptions),
    }
