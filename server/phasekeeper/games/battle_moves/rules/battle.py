"""One battle, as one command works on it, and finding the one that a command means."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import UNSET, UnsetType

from phasekeeper.engine import sealed, waiting
from phasekeeper.engine.offers import Option
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.combatant import Battler
from phasekeeper.games.battle_moves.model.moves import Move, Point, Role, Stage
from phasekeeper.games.battle_moves.model.results import Beat, BeatKind, OfBattle
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.shared.blind.choosing import Targets, named_options
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen


class Battle:
    """Reads and changes a battle's state, and gathers the beats of the command's result."""

    def __init__(self, context: MovesContext, name: str) -> None:
        self.context, self.name = context, name
        self.state, self.options = context.state.battles[name], context.state.options
        self.move = self.state.move
        self.beats: list[Beat] = []
        self._first_members = self.members()

    @property
    def combatants(self) -> dict[str, Battler]:
        return self.context.state.combatants

    @property
    def running(self) -> bool:
        return self.name in self.context.state.battles

    @property
    def label(self) -> Text:
        """Its move, numbered if there is another like it, unless it was named."""
        move, _, number = self.name.rpartition("-")
        if move == self.move and number.isdecimal():
            return say("{move} {number}", move=words.MOVES[self.move], number=number)
        return words.MOVES[self.move] if self.name == self.move else titled(self.name)

    @cached_property
    def targets(self) -> Targets:
        """It doesn't follow a command's changes, so read it before any."""
        return Targets(self.context, self.members())

    @cached_property
    def highest(self) -> int:
        """Likewise. Whoever has already withdrawn still counts, or everyone could go in turn."""
        gone = self.state.withdrawn
        return max([*map(self.position, self.standing()), *([] if gone is None else [gone])])

    @cached_property
    def breakers_seen(self) -> list[Option]:
        """Likewise. Those standing who have made a break."""
        standing = those_seen(self.context, self.standing())
        return named_options(self.context, filter(self.state.breaks.__contains__, standing))

    @cached_property
    def followers(self) -> set[str]:
        """Likewise. Those who follow someone whom the viewer can see."""
        return {each for after in entries_seen(self.context, self.state.breaks).values() for each in after}

    def note(self, beat: Beat) -> None:
        self.beats.append(beat)

    def summary(self) -> OfBattle:
        return OfBattle(beats=self.beats, battle=self.name, move=self.move, members=self._first_members)

    def members(self, role: Role | None = None) -> list[str]:
        return [each for name, them in self.state.roles.items() if role in (None, name) for each in them]

    def standing(self, role: Role | None = None) -> list[str]:
        return [each for each in self.members(role) if not self.combatants[each].out]

    def squad(self, member: str) -> Sequence[str]:
        """Those who share its choice and its position, itself and the fallen included."""
        return next((squad for squad in self.state.squads if member in squad), [member])

    def by_squad(self, members: Iterable[str]) -> list[list[str]]:
        found: dict[str, list[str]] = {}
        for member in members:
            found.setdefault(self.squad(member)[0], []).append(member)
        return list(found.values())

    def one_of_each(self, members: Iterable[str]) -> list[str]:
        """So that a squad's choice counts once."""
        return [squad[0] for squad in self.by_squad(members)]

    def choosers(self) -> list[str]:
        return self.one_of_each(self.standing())

    def with_squad(self, member: str) -> list[str]:
        """It, and those of its squad who stand."""
        return [each for each in self.squad(member) if each == member or not self.combatants[each].out]

    def chooser_for(self, member: str) -> str:
        return self.with_squad(member)[0]

    def role_of(self, member: str) -> Role:
        return next(role for role, members in self.state.roles.items() if member in members)

    def position(self, member: str) -> int:
        return self.combatants[member].position

    def positions(self) -> dict[str, int]:
        """Empty in a massacre, which has none."""
        return {} if self.move == "massacre" else {each: self.position(each) for each in self.members()}

    def shift(self, member: str, amount: int, kind: BeatKind, target: str | UnsetType = UNSET) -> None:
        self.place(member, self.position(member) + amount)
        self.note(Beat(kind, member, target, amount, self.position(member)))

    def place(self, member: str, position: int) -> None:
        for each in self.squad(member):
            self.combatants[each].position = position

    def spent(self, member: str, point: Point) -> int:
        """Once the choices are revealed."""
        choice = self.state.choices.get(member)
        return choice.points.get(point, 0) if choice and choice.points else 0

    def owing(self) -> list[str]:
        members = self.members()
        return [owed.actor for owed in self.context.state.waiting if owed.actor in members]

    def require_move(self, *moves: Move) -> None:
        if self.move not in moves:
            raise Refusal(
                "not-allowed", say("That isn't part of this move: {move}.", move=words.MOVES[self.move])
            )

    def require_stage(self, *stages: Stage) -> None:
        stage = self.state.stage
        if stage in stages:
            return
        if stage == "resolving":
            raise waiting.still_waiting(self.context, self.owing())
        reasons = {
            "terrain": say("The round opens with the MC's terrain."),
            "choosing": say("That has to wait until the choices are revealed."),
            "resolved": say("This round is over. The MC starts the next."),
        }
        raise Refusal("not-allowed", reasons[stage])

    def require_member(self, combatant: str, role: Role | None = None) -> None:
        self.context.require_seen(combatant)
        name = self.context.name(combatant)
        if combatant not in self.members():
            raise Refusal("invalid", say("{name} isn't in this battle.", name=name))
        if role and combatant not in self.members(role):
            raise Refusal("invalid", say("{name} isn't among the {role}.", name=name, role=words.ROLES[role]))

    def require_chooser(self, member: str) -> None:
        if self.chooser_for(member) != member:
            reason = say("The first of their side's NPCs chooses for {name}.", name=self.context.name(member))
            raise Refusal("not-allowed", reason)

    def ungroup(self, member: str) -> None:
        squads = ([each for each in squad if each != member] for squad in self.state.squads)
        self.state.squads = [squad for squad in squads if len(squad) > 1]

    def take_out_squad(self, member: str) -> None:
        for each in self.with_squad(member):
            self.take_out(each)

    def take_out(self, member: str) -> None:
        """Leaves nothing behind that the battle could wait for."""
        waiting.excuse(self.context, member)
        sealed.discard(self.context, member)
        self.combatants[member].in_sight = True
        self.ungroup(member)

        def others(members: Sequence[str]) -> list[str]:
            return [each for each in members if each != member]

        state = self.state
        state.roles = {role: others(members) for role, members in state.roles.items()}
        state.volleys = [others(volley) for volley in state.volleys]
        state.breaks = {each: others(after) for each, after in state.breaks.items() if each != member}
        state.complications = {each: kind for each, kind in state.complications.items() if each != member}
        state.dying = others(state.dying)

    def close(self, why: BeatKind) -> None:
        for member in self.members():
            self.take_out(member)
        del self.context.state.battles[self.name]
        self.note(Beat(why, members=self._first_members))

    def close_if_deserted(self) -> None:
        if len(self.by_squad(self.members())) < 2 or not all(self.state.roles.values()):
            self.close("deserted")


def all_battles(context: MovesContext) -> list[Battle]:
    return [Battle(context, name) for name in context.state.battles]


def battles_by_member(context: MovesContext) -> dict[str, Battle]:
    return {member: battle for battle in all_battles(context) for member in battle.members()}


def battle_with(context: MovesContext, combatant: str) -> Battle | None:
    return next((battle for battle in all_battles(context) if combatant in battle.members()), None)


def with_squads(context: MovesContext, combatants: Iterable[str]) -> list[str]:
    """Whoever leaves a battle takes their squad along."""
    battles = battles_by_member(context)
    squads = (battles[each].with_squad(each) if each in battles else [each] for each in combatants)
    return list(dict.fromkeys(each for squad in squads for each in squad))


def named_battle(context: MovesContext, name: str | None) -> Battle:
    """By its name or its move. Neither is needed while there is only one."""
    context.require_running()
    battles = context.state.battles
    if name is not None:
        of_that_move = [each for each, battle in battles.items() if battle.move == name]
        if name not in battles and len(of_that_move) != 1:
            raise unknown(say("battle"), name, battles)
        return Battle(context, name if name in battles else of_that_move[0])
    if not battles:
        raise Refusal("not-allowed", say("No battle is running. Begin one first."))
    if len(battles) > 1:
        raise Refusal("invalid", say('Say which "battle": {names}.', names=", ".join(battles)))
    return Battle(context, next(iter(battles)))


def unengaged(context: MovesContext) -> list[str]:
    """Those who are standing, and in no battle."""
    busy = battles_by_member(context)
    return [name for name, each in context.state.combatants.items() if name not in busy and not each.out]


def already_in_battle(context: MovesContext, combatant: str) -> Refusal:
    return Refusal("not-allowed", say("{name} is already in a battle.", name=context.name(combatant)))
