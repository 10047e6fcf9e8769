"""What a rule of 99 Towers works with."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from phasekeeper.engine.command import Command
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import Arena
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.notes import Note
from phasekeeper.games.towers.model.rulebook import InForce, Rulebook
from phasekeeper.games.towers.model.state import Combatant, TowersState

#: Names a flip, so that an amendment can find its cards again: the attacker, the target, and for a defense its shot.
Purpose = tuple[str, str, int | None]
Resource = Literal["stun_lost", "lethal_lost", "shots", "reloads", "mana"]


class Play(Arena):
    __slots__ = ("decks_used", "earlier", "entered", "is_read", "notes", "spent")

    state: TowersState
    pack: Rulebook
    # These are set anew for each command.
    #: False in a simulated fight, whose results nobody looks at.
    is_read: bool
    #: What else has happened on the way.
    notes: list[Note]
    #: What came up from real decks and is still to be used, by combatant or deck.
    entered: dict[str, list[str]] | None
    #: The cards of the flips being amended.
    earlier: Mapping[Purpose, Sequence[str]] | None
    decks_used: list[str]
    #: Who has spent what, for the simulator to add up.
    spent: list[tuple[str, Resource, int]]

    @property
    def own_turn(self) -> str | None:
        """Whoever is up and free to act, if the viewer commands them."""
        actor = self.state.up
        return actor if actor and self.state.is_under_way and self.controls(actor) else None

    @property
    def gm_directs(self) -> bool:
        return self.is_gm and self.state.is_under_way

    def read_command(self, checked: Json) -> Command[Any, Any] | None:
        """None for one that the engine carries out itself."""
        entry = self.pack.actions.get(do := checked["do"])
        kind = self.game.action_kinds[entry.kind] if entry else self.game.commands.get(do)
        return kind.read(checked) if kind else None

    def known(self, combatant: str) -> Combatant:
        """Refuses one that the viewer doesn't know of."""
        self.require_seen(combatant)
        return self.state.combatants[combatant]

    def in_force(self, combatant: Combatant) -> InForce:
        phase, conditions = self.state.phase, combatant.conditions.items()
        return tuple([(name, each.amount) for name, each in conditions if (each.starts or 0) <= phase])

    def effects_on(
        self,
        combatant: Combatant,
        action: tuple[str, ...] = (),
        weapon: Weapon | None = None,
        uses: tuple[str, ...] | None = None,
    ) -> Effects:
        """From its traits, armor and conditions, and, when it is the one acting, its action and weapon.

        For a defender, `weapon` is the one that it is attacked with. `uses` are the limited traits called on.
        """
        conditions = self.in_force(combatant) if combatant.conditions else ()
        return self.pack.effects(
            combatant.traits, combatant.stats, combatant.armor, conditions, action, weapon, uses or ()
        )
