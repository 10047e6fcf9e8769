"""The fight after this one: the same pack and options, and everyone as the GM has corrected them."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.limits import NAME_LENGTH
from phasekeeper.engine.log import standing
from phasekeeper.engine.records import plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.formats.games import game_named
from phasekeeper.formats.lasting import ENTRANCE, SETTING_BEHAVIOR, SETTING_UP, corrected_spec, lasting_fields
from phasekeeper.formats.next_packs import NextPacks
from phasekeeper.formats.setup import outline, read_setup
from phasekeeper.games.shared.arena import drawn_map

#: A correction to these lasts, as does one to a field of the game's profile form.
_LOOKS = ("name", "span", "shape", "height", "portrait", "character")


def _numbered(title: str, taken: Collection[str]) -> str:
    """Stays "The inn", or if that is taken becomes "The inn (2)", and after that "The inn (3)"."""
    found = re.fullmatch(r"(.+) \(([0-9]{1,3})\)", title)
    stem, number = (found[1], int(found[2])) if found else (title, 1)
    while title in taken:
        number += 1
        ending = f" ({number})"
        title = stem[: NAME_LENGTH - len(ending)] + ending
    return title


class Sequel:
    """Each way gives what `create` takes. `library` is the GM's own packs, which may have grown since,
    and any optional ones to add.

    `titles` are those of other fights, which the next one is told from by a number.
    """

    def __init__(
        self, setup: Setup, encounter: Encounter, library: Sequence[Any] = (), titles: Collection[str] = ()
    ) -> None:
        if not encounter.state["ended"]:
            raise Refusal("not-allowed", say("End this fight first."))
        self._setup, self._encounter, self._game = setup, encounter, game_named(setup["rules"])
        self._titles = {*titles, encounter.state["title"]}
        #: By id: each as it entered, and the lasting corrections to it since.
        self._entered: dict[str, Json] = dict(setup["combatants"])
        self._changes: dict[str, Json] = {}
        self._read_log()
        self.packs = NextPacks(self._game, setup["pack"], library, list(self._cast().values()))

    def _read_log(self) -> None:
        lasting = {*_LOOKS, *lasting_fields(self._game, self._setup["pack"])}
        # A newcomer's first phase was on this fight's clock.
        given = [key for key in self._game.combatant.load_fields if key != "next"]
        setting_up = True
        for entry in standing(self._encounter.log):
            command = entry.command
            do, actor = command["do"], command.get("actor", "")
            setting_up &= do in SETTING_UP
            if do == "add":
                self._entered[actor], self._changes[actor] = pick(command, *given), {}
            elif do == "set":
                changes = {key: value for key, value in command.items() if key in lasting}
                self._changes[actor] = corrected_spec(self._changes.get(actor, {}), changes)
                # A correction to how it enters lasts only if it was part of the set-up.
                if setting_up:
                    self._entered[actor] = self._entered[actor] | pick(command, *ENTRANCE)
            elif do in SETTING_BEHAVIOR:
                changes = pick(entry.result, "behavior", "by_hand")
                for name in entry.result.get("targets", ()):
                    self._changes[name] = self._changes.get(name, {}) | changes

    def _cast(self, pcs_only: bool = False) -> dict[str, Json]:
        """What a PC carries over takes the place of the wounds that it began this fight with."""
        carried = self._game.keepsake().load_fields if self._game.keepsake else {}
        cast = {}
        for name, each in self._encounter.state["combatants"].items():
            spec = corrected_spec(self._entered[name], self._changes.get(name, {}))
            if each["kind"] == "pc":
                cast[name] = {key: value for key, value in spec.items() if key not in carried}
            elif not pcs_only:
                cast[name] = spec
        return cast

    def _carrying(self) -> Json:
        """A campaign remembers what its PCs carry. Without one, the scenario has to say it."""
        if self._setup.get("campaign"):
            return pick(self._setup, "campaign")
        encounter = self._encounter
        return {"carried": plain(encounter.rules.keepsakes(encounter.context()))}

    def same_place(self) -> Json:
        state, ground = self._encounter.state, self._encounter.ground
        scenario = {
            "rules": self._setup["rules"],
            "title": _numbered(state["title"], self._titles),
            "options": state["options"],
            **self._carrying(),
        }
        if ground is not None:
            scenario["map"] = drawn_map(ground).with_doors(state["doors"]).data()
        return scenario | {"packs": self.packs.around(), "combatants": self._cast()}

    def elsewhere(self, scenario: Any) -> Json:
        """Its own packs and options have the last word. If it has none of the party, they join it, unplaced."""
        game, parts = outline(scenario)
        if game is not self._game:
            return parts | pick(self._setup, "campaign")
        parts["packs"] = self.packs.around(parts.get("packs", ()))
        setup = read_setup(parts)
        parts["title"] = _numbered(setup["title"], self._titles)
        options = self._encounter.state["options"] | game.options.check(parts.get("options", {}))
        cast, party = setup["combatants"], self._cast(pcs_only=True)
        if returning := party.keys() & cast.keys():
            cast |= {name: corrected_spec(cast[name], self._changes.get(name, {})) for name in returning}
        else:
            for name, spec in party.items():
                cast[name] = {key: value for key, value in spec.items() if key not in ENTRANCE}
        carrying = self._carrying()
        if carried := carrying.get("carried", {}) | setup.get("carried", {}):
            carrying["carried"] = carried
        return parts | carrying | {"options": options, "combatants": cast}
