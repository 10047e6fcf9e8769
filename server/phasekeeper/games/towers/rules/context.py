"""What a rule of 99 Towers works with."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec.structs import replace

from phasekeeper.engine.command import Command
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import Arena
from phasekeeper.games.towers.model.circumstances import NO_FACTS, Facts
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.notes import Note
from phasekeeper.games.towers.model.results import Reacted
from phasekeeper.games.towers.model.rulebook import InForce, Rulebook
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules.surroundings import aura_traits, states_of
from phasekeeper.geometry.records import Body

if TYPE_CHECKING:
    from phasekeeper.games.towers.rules.action import ActionPlan

#: Names a flip, so that an amendment can find its cards again: the attacker, the target, for a defense its shot,
#: and the power or reaction that it is for, if any.
Purpose = tuple[str, str, int | None, str]
Resource = Literal["stun_lost", "lethal_lost", "shots", "reloads", "mana"]


class Play(Arena):
    __slots__ = ("decks_used", "earlier", "entered", "is_read", "notes", "paused", "reacted", "spent")

    state: TowersState
    pack: Rulebook
    # These are set anew for each command.
    #: False in a simulated fight, whose results nobody looks at.
    is_read: bool
    #: What else has happened on the way.
    notes: list[Note]
    reacted: list[Reacted]
    #: What came up from real decks and is still to be used, by combatant or deck.
    entered: dict[str, list[str]] | None
    #: The cards of the flips being amended.
    earlier: Mapping[Purpose, Sequence[str]] | None
    decks_used: list[str]
    #: The plan of the action that is paused, while it is known to hold.
    paused: "ActionPlan | None"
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

    def free_name(self, command: type[Command[Any, Any]]) -> str:
        """The first of its names that the pack hasn't taken, or "" if it has taken all."""
        return next((name for name in command.names if name not in self.pack.actions), "")

    def with_doors(self, doors: Mapping[str, str]) -> Self:
        """The fight as it would be, to be read and not changed."""
        return self.seen_by(self.viewer, replace(self.state, doors={**self.state.doors, **doors}))

    def with_combatant_at(self, name: str, there: Body) -> Self:
        """Likewise."""
        moved = replace(
            self.state.combatants[name], at=there.at, elevation=there.elevation, offset=there.offset
        )
        return self.seen_by(
            self.viewer, replace(self.state, combatants={**self.state.combatants, name: moved})
        )

    def known(self, combatant: str) -> Combatant:
        """Refuses one that the viewer doesn't know of."""
        self.require_seen(combatant)
        return self.state.combatants[combatant]

    def in_force(self, combatant: Combatant) -> InForce:
        found: InForce = ()
        for name, each in combatant.conditions.items():
            if (each.starts or 0) <= self.state.phase:
                found += ((name, each.amount),)
        return found

    def traits_on(self, combatant: Combatant) -> tuple[str, ...]:
        """Its own, its class's, and those that auras give it where it stands."""
        own = combatant.all_traits
        given = aura_traits(self.state, self.pack, self.map, combatant) if self.pack.auras else ()
        return own + tuple([name for name in given if name not in own]) if given else own

    def facts_of(self, me: Combatant, facing: str | None, facts: Facts) -> Facts:
        other = self.state.combatants.get(facing or "")
        return replace(
            facts,
            target=(*dict(self.in_force(other)), *states_of(self.state, self.map, other)) if other else (),
            marked=tuple([name for name, mark in me.marks.items() if other and mark.target == facing]),
            holding=tuple(me.weapons.values()),
            ranks=tuple([(name, me.rank_in(name)) for name in me.all_traits]),
        )

    def effects_on(
        self,
        combatant: Combatant,
        action: tuple[str, ...] = (),
        weapon: Weapon | None = None,
        uses: tuple[str, ...] | None = None,
        facing: str | None = None,
        facts: Facts = NO_FACTS,
    ) -> Effects:
        """From its traits, armor and conditions, and, when it is the one acting, its action and weapon.

        For a defender, `weapon` is the one that it is attacked with. `uses` are the traits called on, and
        `facing` is the other party.
        """
        book, conditions = self.pack, self.in_force(combatant) if combatant.conditions else ()
        traits = self.traits_on(combatant) if book.auras or combatant.talents else combatant.traits
        if book.others_ask_facts or (book.traits_ask_facts and not book.traits_ask_facts.isdisjoint(traits)):
            facts = self.facts_of(combatant, facing, facts)
        return book.effects(
            traits, combatant.stats, combatant.armor, conditions, action, weapon, uses or (), facts
        )
