"""One simulated fight, played through the rules with the simulator as its GM."""

from functools import partial
from typing import NamedTuple

from phasekeeper.analysis.policy import Policy
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.context import Context
from phasekeeper.engine.events import Event
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, State
from phasekeeper.games.towers import RULES
from phasekeeper.games.towers.actions import carry_out, opportunity_attack
from phasekeeper.games.towers.flips import reshuffle_unseen
from phasekeeper.games.towers.movement import body
from phasekeeper.games.towers.play import Rule, playing
from phasekeeper.games.towers.state import PHASES_IN_A_ROUND, Fight, fight_of, up

#: In turns for each combatant: a spell this long that leaves nobody worse off is a draw, and so is the last.
_SPELL = 60
_SPELLS = 20


class Ending(NamedTuple):
    #: None for a draw.
    winner: str | None
    phases: int
    fight: Fight
    #: Since the start.
    events: list[Event]


def _sides(fight: Fight) -> set[str]:
    return {each["side"] for each in fight["combatants"].values() if not each["defeated"]}


def require_playable(rules: str, state: State) -> None:
    if rules != RULES.name:
        raise Refusal("not-allowed", say("Only a 99 Towers fight can be simulated."))
    fight = fight_of(Context(state))
    if fight["ended"]:
        raise Refusal("not-allowed", say("This fight has ended."))
    if len(_sides(fight)) < 2:
        reason = say("A simulation needs combatants standing on at least two sides. Give some another side.")
        raise Refusal("not-allowed", reason)
    for combatant in fight["combatants"].values():
        if not combatant["defeated"]:
            body(combatant)


class Bout:
    """The discards stay out, and the rest of each deck is shuffled, so its real order counts for nothing."""

    def __init__(self, state: State, ground: object, policy: Policy, seed: int, number: int) -> None:
        self.context = Context(state, ground, None, Chance(f"fight {seed}:{number}"))
        reshuffle_unseen(self.context)
        self.decks = fight_of(self.context)["decks"]
        #: Each command, with how many shuffles had been made before it.
        self._given: list[tuple[Command, int]] = []
        self._policy = policy
        #: Those whose last action was no attack, and those who have only waited since anyone did more.
        self._paused: set[str] = set()
        self._idle: set[str] = set()

    def commands(self) -> list[Command]:
        """Those that were given, each with its shuffles, so that they replay from `decks`."""
        shuffles = self.context.chance.shuffles
        ends = [before for _, before in self._given[1:]] + [len(shuffles)]
        return [
            command | {"shuffles": shuffles[before:after]} if after > before else command
            for (command, before), after in zip(self._given, ends, strict=True)
        ]

    def _give(self, command: Command, planned: Rule | None = None) -> None:
        """`planned` carries out a command that the policy has already had the rules check."""
        self._given.append((command, len(self.context.chance.shuffles)))
        run = playing(planned) if planned else RULES.commands[command["do"]].run
        run(self.context, command)

    def _answer(self, actor: str) -> None:
        command, plan = self._policy.answer(self.context, actor)
        self._give(command, partial(opportunity_attack, plan=plan) if plan else None)

    def _ruling(self, fight: Fight, reserves: list[str], due: int) -> Command | None:
        """What must happen before whoever is up can choose an action."""
        if fight["options"]["defeat"] != "anyone":
            for name, each in fight["combatants"].items():
                if not each["defeated"] and each["kind"] != "npc" and not (each["stun"] and each["lethal"]):
                    return {"do": "set", "actor": name, "defeated": True}
        if fight["holding"]:
            return {"do": "release", "actor": fight["holding"][0]}
        actor = up(fight)
        if reserves and (actor is None or fight["phase"] >= due):
            return {"do": "join", "actor": reserves.pop(0)}
        if actor and fight["combatants"][actor]["hidden"]:
            return {"do": "set", "actor": actor, "hidden": False}
        return None

    def _take_turn(self, fight: Fight) -> bool:
        """Says whether anyone may still have something to do."""
        actor = up(fight)
        option = actor and self._policy.choose(self.context, actor, actor in self._paused)
        if not (actor and option):
            return False
        self._give(option.plan.command, lambda play, _: carry_out(play, option.plan))
        (self._paused.discard if option.plan.attack else self._paused.add)(actor)
        if not option.idle:
            self._idle.clear()
            return True
        self._idle.add(actor)
        return any(
            not each["defeated"] and name not in self._idle for name, each in fight["combatants"].items()
        )

    def _play_spell(self, reserves: list[str], due: int) -> bool:
        """Says whether the fight goes on."""
        for _ in range(_SPELL * len(self.context.state["combatants"])):
            fight = fight_of(self.context)
            if len(_sides(fight)) < 2:
                return False
            if fight["waiting"]:
                self._answer(fight["waiting"][0]["actor"])
            elif command := self._ruling(fight, reserves, due):
                self._give(command)
                self._idle.clear()
            elif not self._take_turn(fight):
                return False
        return True

    def _health(self) -> int:
        return sum(each["stun"] + each["lethal"] for each in fight_of(self.context)["combatants"].values())

    def play(self) -> Ending:
        context = self.context
        if not context.state["started"]:
            self._give({"do": "start"})
        context.events.clear()
        fight = fight_of(context)
        began = fight["phase"]
        reserves = [
            name for name, each in fight["combatants"].items() if each["reserve"] and not each["defeated"]
        ]
        for _ in range(_SPELLS):
            health = self._health()
            if not self._play_spell(reserves, began + PHASES_IN_A_ROUND) or self._health() >= health:
                break
        fight = fight_of(context)
        sides = _sides(fight)
        phases = max(fight["latest_action"] - began, 0) + 1
        return Ending(sides.pop() if len(sides) == 1 else None, phases, fight, context.events)
