"""99 Towers, as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial

import msgspec

from phasekeeper.engine import undo
from phasekeeper.engine.game import AnyCommand, Game, Opening, PackFault, commands_in
from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.offers import Field, Offer, completions
from phasekeeper.engine.records import plain, typed
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.engine.victory import Victory
from phasekeeper.games.shared.corrections import SetOptions
from phasekeeper.games.shared.map_commands import Door, EditMap
from phasekeeper.games.shared.measuring import ViewMap
from phasekeeper.games.shared.renaming import Rename
from phasekeeper.games.shared.roster import enlist_all
from phasekeeper.games.towers import actions
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.pack import MODIFIERS, Pack
from phasekeeper.games.towers.model.pack_actions import STANDING_ACTIONS
from phasekeeper.games.towers.model.pack_faults import faults_in
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.specs import Keepsake, TowersSpec
from phasekeeper.games.towers.model.state import GM_DECK, TowersState
from phasekeeper.games.towers.model.worksheets import WORKSHEETS
from phasekeeper.games.towers.present.charges import Charges
from phasekeeper.games.towers.present.forms import forms_for
from phasekeeper.games.towers.present.measure import TowersMeasure
from phasekeeper.games.towers.present.mirror import mirror_of
from phasekeeper.games.towers.present.preview import Preview
from phasekeeper.games.towers.present.profile_view import profile_values
from phasekeeper.games.towers.present.propose import Propose
from phasekeeper.games.towers.present.suggest import TowersSuggest
from phasekeeper.games.towers.present.survey import Survey
from phasekeeper.games.towers.present.view import TowersView, view_of
from phasekeeper.games.towers.rules import flips
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.carry_over import bring_along, keepsake_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.recruiting import recruit

_OWN = commands_in(actions)
_KINDS = {command.pack_kind: command for command in _OWN if issubclass(command, Action)}


def _turn_actions(play: Play) -> list[tuple[type[Action], str, str]]:
    """Each of the pack's actions with whoever is up to take it, if the viewer commands them."""
    actor = play.own_turn
    return [(_KINDS[entry.kind], do, actor) for do, entry in play.pack.actions.items() if actor]


@lru_cache(maxsize=8)
def _rulebook(pack: bytes) -> Rulebook:
    """A campaign's fights have the same pack, and so share all that has been worked out from it."""
    return Rulebook(typed(msgspec.json.decode(pack), Pack))


class Towers(Game[Play]):
    name = "99-towers"
    title = "99 Towers"
    board = "phasekeeper-clock"
    presets = {"worldbuilding": {"stun": "system.health.value", "lethal": "system.power.value"}}
    simulates = True

    context_type = Play
    state_type = TowersState
    options_type = TowersOptions
    pack_type = Pack
    combatant_type = TowersSpec
    keepsake_type = Keepsake
    command_types = (
        *_OWN,
        SetOptions,
        Rename,
        Door,
        EditMap,
        ViewMap,
        TowersMeasure,
        Preview,
        Survey,
        Charges,
        Propose,
        TowersSuggest,
    )
    action_kinds = _KINDS
    worksheets = WORKSHEETS
    vocabularies = {"action kinds": tuple(_KINDS), "modifiers": MODIFIERS}

    def compile(self, pack: Json) -> Rulebook:
        return _rulebook(msgspec.json.encode(pack))

    def pack_faults(self, pack: Json) -> Iterable[PackFault]:
        taken = [name for name, command in self.commands.items() if not command.gives_way]
        return faults_in(typed(pack, Pack), [*taken, *undo.NAMES], _KINDS)

    def pack_actions(self, pack: Json) -> Mapping[str, AnyCommand]:
        return {do: self.command_named(pack, do) for do in (*STANDING_ACTIONS, *pack.get("actions", ()))}

    def find_command(self, pack: Json, do: str) -> AnyCommand | None:
        entry = pack.get("actions", {}).get(do, STANDING_ACTIONS.get(do))
        return self.commands.get(do) if entry is None else _KINDS[entry.get("kind", "simple")]

    def read_state(self, stored: Json) -> TowersState:
        state = typed(stored, TowersState)
        if state.pending:
            # Only the pack knows which fields a paused action has.
            kind = self.command_named(stored["pack"], state.pending.command.do)
            state.pending.command = kind.read(stored["pending"]["command"])
        return state

    def begin(self, context: Play, opening: Opening) -> None:
        state = context.state
        enlist_all(context, opening.combatants, partial(recruit, context))
        decks = list(dict.fromkeys([GM_DECK, *map(state.deck_of, state.combatants)]))
        for name in opening.decks:
            if name not in decks:
                raise unknown(say("deck"), name, decks, path=["decks", name])
        for name in decks:
            flips.ensure_deck(context, name, opening.decks.get(name, ()))
        bring_along(
            context, {character: typed(kept, Keepsake) for character, kept in opening.carried.items()}
        )

    def view(self, context: Play) -> TowersView:
        return view_of(context)

    def mirror(self, context: Play) -> Mirror:
        return mirror_of(context)

    def forms(self, pack: Json) -> dict[str, list[Field]]:
        return forms_for(pack)

    def profile_values(self, combatant: Json) -> Json:
        return profile_values(combatant)

    def offers(self, context: Play) -> list[Offer]:
        if context.state.ended:
            return []
        turn = [
            kind.offer(context, {"do": do, "actor": actor}, plans)
            for kind, do, actor in _turn_actions(context)
            if (plans := kind.offered_plans(context, do, actor))
        ]
        # The ways to answer one decision stay side by side.
        owing = {owed.actor: place for place, owed in enumerate(context.state.waiting)}
        return turn + sorted(
            super().offers(context), key=lambda each: owing.get(each["command"].get("actor", ""), len(owing))
        )

    def legal_actions(self, context: Play) -> Iterator[Json]:
        for kind, do, actor in _turn_actions(context):
            yield from (plain(plan.command) for plan in kind.plans_for(context, do, actor))
        for offer in [] if context.state.ended else super().offers(context):
            if offer["group"] != "correction" and offer.get("role") != "skill":
                yield from completions(offer)

    def victory(self, context: Play) -> Victory | None:
        # The fallen may yet be rested.
        return None if context.state.carried else super().victory(context)

    def keepsakes(self, context: Play) -> dict[str, Keepsake]:
        combatants = context.state.combatants.items()
        return {each.character: keepsake_of(context, name) for name, each in combatants if each.kind == "pc"}

    def reshuffle_unseen(self, context: Play) -> bool:
        flips.reshuffle_unseen(context, context.state.decks)
        return True


GAME = Towers()
