"""One simulated fight, played through the rules with the simulator as its GM."""

from typing import Any, NamedTuple

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.command import Command
from phasekeeper.engine.records import clone
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Owed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.actions.advance import Advance
from phasekeeper.games.towers.actions.correct import Correct
from phasekeeper.games.towers.actions.join import Join
from phasekeeper.games.towers.actions.release import Release
from phasekeeper.games.towers.actions.start import Start
from phasekeeper.games.towers.analysis.autopilot import Autopilot, Turn
from phasekeeper.games.towers.analysis.knowledge import is_contested, sides_left, warring_sides
from phasekeeper.games.towers.analysis.policy import Choice, reaction_to
from phasekeeper.games.towers.analysis.recollection import Recollection, manner_of
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.model.specs import Correction
from phasekeeper.games.towers.model.state import PHASES_IN_A_ROUND, TowersState
from phasekeeper.games.towers.rules.acting import carry_out
from phasekeeper.games.towers.rules.command import TowersCommand, close_command, open_command
from phasekeeper.games.towers.rules.context import Play, Resource
from phasekeeper.games.towers.rules.flips import reshuffle_unseen
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.opportunity import DECISION

#: In turns for each combatant: a stretch this long that leaves nobody worse off is a draw, and so is the last.
_STRETCH = 60
_STRETCHES = 20


class Ending(NamedTuple):
    #: None for a draw.
    winner: str | None
    phases: int
    state: TowersState
    spent: list[tuple[str, Resource, int]]


def require_contest(play: Play) -> None:
    play.require_running()
    if not is_contested(play.state, warring_sides(play.state)):
        reason = say(
            "A simulation needs combatants standing on two sides. Undo to where they were, or change a side."
        )
        raise Refusal("not-allowed", reason)
    for combatant in play.state.combatants.values():
        if not combatant.defeated:
            body(combatant)


class Bout:
    """The discards stay out, and the rest of each deck is shuffled, so its real order counts for nothing."""

    def __init__(self, start: Play, pilot: Autopilot, seed: int, number: int) -> None:
        self._play = play = start.seen_by(None, clone(start.state))
        play.chance = Chance(f"fight {seed}:{number}")
        reshuffle_unseen(play, play.state.decks)
        #: Each deck's order at the start.
        self.decks = {name: deck.order for name, deck in play.state.decks.items()}
        #: Each command, with how many shuffles had been made before it.
        self._given: list[tuple[Command[Any, Any], int]] = []
        self._shuffles = play.chance.shuffles
        # Nobody reads a command's result here, so the whole fight is opened as one.
        open_command(play)
        play.is_read = False
        self._pilot, self._policy = pilot, pilot.policy
        self._past = Recollection(play.state.phase)
        #: Those who have only waited since anyone did more.
        self._idle: set[str] = set()
        self._scrap = Acted(actor="", action="", label="", phase=0, cost=0, costs=())

    def commands(self) -> list[Json]:
        """Those that were given, each with its shuffles, so that they replay from `decks`."""
        shuffles = self._shuffles
        ends = [before for _, before in self._given[1:]] + [len(shuffles)]
        return [
            command.written() | ({"shuffles": shuffles[before:after]} if after > before else {})
            for (command, before), after in zip(self._given, ends, strict=True)
        ]

    def _give(self, command: TowersCommand[Any]) -> None:
        self._given.append((command, len(self._shuffles)))
        close_command(self._play, command.perform(self._play))

    def _answer(self, owed: Owed) -> None:
        if owed.decision != DECISION:
            self._give(reaction_to(self._play, owed))
            return
        play, answer = self._play, self._policy.answer(self._play, owed.actor)
        self._given.append((answer[0], len(self._shuffles)))
        close_command(
            play, answer[0].perform(play) if answer[1] is None else answer[0].perform(play, answer[1])
        )

    def _end_to_holding(self, state: TowersState) -> Release | Advance | None:
        if self._pilot.is_simple or not (state.front or state.stopped):
            return Release(do="release", actor=state.holding[0])
        if not state.stopped:
            return None
        ready = (name for name in state.holding if self._pilot.stops_holding(self._play, name, self._past))
        return Release(do="release", actor=actor) if (actor := next(ready, None)) else Advance(do="advance")

    def _ruling(self, state: TowersState, reserves: list[str], due: int) -> TowersCommand[Any] | None:
        """What must happen before whoever is up can choose an action."""
        if state.options.defeat != "anyone":
            for name, each in state.combatants.items():
                if not each.defeated and each.kind != "npc" and not all(each.left):
                    return Correct(do="set", actor=name, values=Correction(defeated=True))
        if state.holding and (command := self._end_to_holding(state)):
            return command
        if reserves and (not state.front or state.phase >= due):
            return Join(do="join", actor=reserves.pop(0))
        if state.front and state.combatants[state.front[0]].hidden:
            return Correct(do="set", actor=state.front[0], values=Correction(hidden=False))
        return None

    def _play_stretch(self, reserves: list[str], due: int) -> bool:
        """Says whether the fight goes on."""
        play, state, past, idle = self._play, self._play.state, self._past, self._idle
        by_hand, combatants, policy = state.options.defeat != "anyone", state.combatants, self._policy
        for _ in range(_STRETCH * len(combatants)):
            # The rules note each defeat, unless the GM is to declare some.
            if play.notes or by_hand:
                play.notes = []
                if not is_contested(state, policy.warring):
                    return False
            if state.waiting:
                self._answer(state.waiting[0])
                continue
            if command := self._ruling(state, reserves, due):
                self._give(command)
                idle.clear()
                continue
            if not state.front:
                return False
            actor = state.front[0]
            choice: Turn | None = (
                policy.choose(play, actor, actor in past.paused)
                if self._pilot.is_simple
                else self._pilot.turn(play, actor, past)
            )
            if choice is None:
                return False
            if not isinstance(choice, Choice):
                self._give(choice)
                if not is_contested(state, policy.warring):
                    return False
                continue
            # The policy has had the rules check it already.
            self._given.append(((plan := choice.plan).command, len(self._shuffles)))
            past.note(actor, "blow" if plan.attack else manner_of(plan.entry), state.phase, plan.cost)
            close_command(play, carry_out(play, plan, self._scrap))
            if choice.idle:
                idle.add(actor)
                if all(each.defeated or name in idle for name, each in combatants.items()):
                    return False
            elif idle:
                idle.clear()
        return True

    def _health(self) -> int:
        return sum([each.stun + each.lethal for each in self._play.state.combatants.values()])

    def play(self) -> Ending:
        state = self._play.state
        if not state.started:
            self._give(Start(do="start"))
        began = self._past.began = self._past.last_blow = state.phase
        reserves = [name for name, each in state.combatants.items() if each.reserve and not each.defeated]
        for _ in range(_STRETCHES):
            health = self._health()
            if not self._play_stretch(reserves, began + PHASES_IN_A_ROUND) or self._health() >= health:
                break
        sides, phases = sides_left(state, self._policy.warring), max(state.latest_action - began, 0) + 1
        return Ending(sides.pop() if len(sides) == 1 else None, phases, state, self._play.spent)
