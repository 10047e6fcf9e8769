"""The forms for a profile, a weapon, a power and the options."""

from phasekeeper.engine.forms import form_of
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
    return {
        "profile": profile_form(pack),
        "weapons": form_of(PackWeapon, entries_of(pack)),
        "powers": power_form(pack),
        "mirrored": POOLS,
        "options": options_form(TowersOptions),
    }
