"""One battle, as one command works on it."""

from typing import Any, cast

from phasekeeper.engine import sealed, waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.engine.values import Command, Result
from phasekeeper.games.battle_moves import words
from phasekeeper.games.battle_moves.state import Battle, Beat, Stage, battles_of, combatants_of
from phasekeeper.games.shared.blind import require_standing
from phasekeeper.games.shared.roster import ensure_running


class Play:
    """Reads and changes a battle through the context, and gathers the beats of the command's result."""

    def __init__(self, context: Context, name: str) -> None:
        self.context = context
        self.name = name
        self.beats: list[Beat] = []
        # Kept for the result, since the battle may be over by then.
        self.move = self.battle["move"]
        self._members = self.members()

    @property
    def battle(self) -> Battle:
        return battles_of(self.context)[self.name]

    @property
    def running(self) -> bool:
        return self.name in battles_of(self.context)

    @property
    def label(self) -> Text:
        """Its move, unless it was named or there is another like it."""
        return words.MOVES[self.move] if self.name == self.move else titled(self.name)

    def change(self, **fields: Any) -> None:
        for field, value in fields.items():
            self.context.put(("battles", self.name, field), value)

    def note(self, kind: str, **details: Any) -> None:
        self.beats.append(cast(Beat, {"kind": kind, **details}))

    def result(self, **keys: Any) -> Result:
        return {"battle": self.name, "move": self.move, "members": self._members, **keys, "beats": self.beats}

    def house(self, rule: str) -> bool:
        return bool(self.context.state["options"][rule])

    def members(self, role: str | None = None) -> list[str]:
        return [each for name, them in self.battle["roles"].items() if role in (None, name) for each in them]

    def standing(self, role: str | None = None) -> list[str]:
        return [each for each in self.members(role) if not combatants_of(self.context)[each]["out"]]

    def role_of(self, member: str) -> str:
        return next(role for role, members in self.battle["roles"].items() if member in members)

    def position(self, member: str) -> int:
        return combatants_of(self.context)[member]["position"]

    def positions(self) -> dict[str, int]:
        return {each: self.position(each) for each in self.members()}

    def shift(self, member: str, amount: int, kind: str, **details: Any) -> None:
        self.context.update(member, position=self.position(member) + amount)
        self.note(kind, actor=member, amount=amount, position=self.position(member), **details)

    def spent(self, member: str, point: str) -> int:
        """Once the choices are revealed."""
        return self.battle["choices"].get(member, {}).get("points", {}).get(point, 0)

    def owing(self) -> list[str]:
        members = self.members()
        return [owed["actor"] for owed in self.context.state["waiting"] if owed["actor"] in members]

    def require_move(self, *moves: str) -> None:
        if self.move not in moves:
            raise Refusal(
                "not-allowed", say("That isn't part of this move: {move}.", move=words.MOVES[self.move])
            )

    def require_stage(self, *stages: Stage) -> None:
        stage = self.battle["stage"]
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

    def require_member(self, combatant: str, role: str | None = None) -> None:
        self.context.combatant(combatant)
        name = self.context.name(combatant)
        if combatant not in self.members():
            raise Refusal("invalid", say("{name} isn't in this battle.", name=name))
        if role and combatant not in self.members(role):
            raise Refusal("invalid", say("{name} isn't among the {role}.", name=name, role=words.ROLES[role]))

    def take_out(self, member: str) -> None:
        """Leaves nothing behind that the battle could wait for."""
        waiting.excuse(self.context, member)
        sealed.discard(self.context, member)
        self.context.update(member, in_sight=True)
        battle = self.battle

        def others(members: list[str]) -> list[str]:
            return [each for each in members if each != member]

        self.change(
            roles={role: others(members) for role, members in battle["roles"].items()},
            volleys=[others(volley) for volley in battle["volleys"]],
            breaks={each: others(after) for each, after in battle["breaks"].items() if each != member},
            complications={each: kind for each, kind in battle["complications"].items() if each != member},
            dying=others(battle["dying"]),
        )

    def close(self, why: str = "over") -> None:
        for member in self.members():
            self.take_out(member)
        self.context.drop(("battles", self.name))
        self.note(why, members=self._members)

    def close_if_deserted(self) -> None:
        if len(self.members()) < 2 or not all(self.battle["roles"].values()):
            self.close("deserted")


def all_plays(context: Context) -> list[Play]:
    return [Play(context, name) for name in battles_of(context)]


def play_with(context: Context, combatant: str) -> Play | None:
    return next((play for play in all_plays(context) if combatant in play.members()), None)


def named_play(context: Context, command: Command) -> Play:
    """For the MC's commands. `battle` is a battle's name, and is needed only when there are several."""
    ensure_running(context)
    battles = battles_of(context)
    name = command.get("battle")
    if name is not None:
        of_that_move = [each for each, battle in battles.items() if battle["move"] == name]
        if name not in battles and len(of_that_move) != 1:
            raise unknown(say("battle"), name, battles)
        return Play(context, name if name in battles else of_that_move[0])
    if not battles:
        raise Refusal("not-allowed", say("No battle is running. Begin one first."))
    if len(battles) > 1:
        raise Refusal("invalid", say('Say which "battle": {names}.', names=", ".join(battles)))
    return Play(context, next(iter(battles)))


def actor_play(context: Context, command: Command, *moves: str) -> Play:
    """The battle of the command's actor, who must be standing, in one of `moves` if any are given."""
    ensure_running(context)
    actor = command["actor"]
    require_standing(context, actor)
    play = play_with(context, actor)
    if play is None:
        raise Refusal("not-allowed", say("{name} isn't in a battle.", name=context.name(actor)))
    if command.get("battle", play.name) not in (play.name, play.move):
        raise Refusal("invalid", say("{name} isn't in that battle.", name=context.name(actor)))
    if moves:
        play.require_move(*moves)
    return play
