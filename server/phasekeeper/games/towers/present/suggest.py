"""`suggest`: the autopilot's next command in a live fight."""

from typing import Any

from phasekeeper.engine.command import Command
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Owed
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.suggesting import Suggest, Suggestion, plays_itself
from phasekeeper.games.towers.actions.advance import Advance
from phasekeeper.games.towers.actions.ambush import Ambush, lying_in_wait
from phasekeeper.games.towers.actions.correct import Correct
from phasekeeper.games.towers.actions.end import End
from phasekeeper.games.towers.actions.join import Join
from phasekeeper.games.towers.actions.release import Release
from phasekeeper.games.towers.actions.start import Start
from phasekeeper.games.towers.analysis.autopilot import Autopilot
from phasekeeper.games.towers.analysis.knowledge import sides_left
from phasekeeper.games.towers.analysis.policy import Choice
from phasekeeper.games.towers.analysis.recollection import manner_of, recalled
from phasekeeper.games.towers.model.specs import Correction
from phasekeeper.games.towers.present.reasons import answer_words, turn_words
from phasekeeper.games.towers.rules.context import Play

#: In phases with no attack: when it is asked whether anyone can do more than wait, and when nobody is going to.
_STILL = 10
_HOPELESS = 400


def _for_the_gm(command: Command[Any, Any], label: Text, why: Text, actor: str | None = None) -> Suggestion:
    return Suggestion(command=command.written(), label=label, why=why, actor=actor, automatic=False)


class _Adviser:
    def __init__(self, play: Play) -> None:
        self.play, self.state, self.pilot = play, play.state, Autopilot(play)
        self.everyone = play.state.combatants

    def _own(self, actor: str, command: Command[Any, Any], label: Text, why: Text) -> Suggestion:
        made = _for_the_gm(command, label, why, actor)
        made.automatic = plays_itself(self.everyone[actor])
        return made

    def end(self, why: Text) -> Suggestion:
        return _for_the_gm(End(do=self.play.free_name(End)), say("End Fight"), why)

    def join(self, actor: str) -> Suggestion:
        label = say("{name} joins", name=self.play.name(actor))
        return _for_the_gm(Join(do="join", actor=actor), label, say("It is still in reserve."), actor)

    def release(self, actor: str, why: Text) -> Suggestion:
        label = say("{name} acts now", name=self.play.name(actor))
        return self._own(actor, Release(do="release", actor=actor), label, why)

    def ambush(self, actor: str, why: Text) -> Suggestion:
        gang = [self.everyone[name] for name in lying_in_wait(self.play, actor)]
        # Bringing in a reserve, or one who is played by hand, is the GM's to choose.
        together = len(gang) > 1 and all(plays_itself(each) and not each.reserve for each in gang)
        command = Ambush(do="ambush", actor=actor, with_group=together or None)
        names = ", ".join(each.name for each in gang) if together else self.play.name(actor)
        return self._own(actor, command, say("Ambush: {name}", name=names), why)

    def answer(self, owed: Owed) -> Suggestion:
        command = self.pilot.answer(self.play, owed)
        label, why, targets = answer_words(self.play, owed, command)
        made = self._own(owed.actor, command, label, why)
        made.targets = targets
        return made

    def _way_out(self) -> Suggestion:
        """Of a fight in which nobody can do anything."""
        for name, each in self.everyone.items():
            if each.reserve and not each.defeated:
                return self.join(name)
            if each.hidden and each.stands and each.side in self.pilot.policy.warring:
                made = self.ambush(name, say("Nothing will happen while it stays hidden."))
                made.automatic = False
                return made
        return self.end(say("Nobody can get at an enemy."))

    def _is_stalemate(self, actor: str, lull: int) -> bool:
        standing = [actor, *(name for name, each in self.everyone.items() if each.stands and name != actor)]
        return lull >= _HOPELESS or (
            lull >= _STILL
            and all(self.pilot.is_idle(self.play, name, recalled(self.play, name)) for name in standing)
        )

    def turn(self, actor: str) -> Suggestion:
        play, me, past = self.play, self.everyone[actor], recalled(self.play, actor)
        if self.state.options.defeat != "anyone" and me.kind != "npc" and not all(me.left):
            down = Correct(do="set", actor=actor, values=Correction(defeated=True))
            label = say("{name} is defeated", name=me.name)
            return _for_the_gm(down, label, say("It has no STUN or no LETHAL left."), actor)
        turn, lull = self.pilot.turn(play, actor, past), self.state.phase - past.last_blow
        if turn is None:
            return self.end(say("This fight's pack has no action that {name} can take.", name=me.name))
        if not isinstance(turn, Choice):
            return self._own(actor, turn, *turn_words(play, turn))
        plan = turn.plan
        if manner_of(plan.entry) != "blow":
            if (turn.idle or lull >= _HOPELESS) and self._is_stalemate(actor, lull):
                return self._way_out()
        elif me.hidden:
            return self.ambush(actor, say("It is about to attack, and so shows itself."))
        made = self._own(actor, plan.command, *turn_words(play, turn))
        made.path = [(step.x, step.y) for step in plan.steps] or ()
        if plan.power:
            made.targets, made.area = [each.target for each in plan.power.targets], plan.power.area or ()
        elif plan.attack:
            made.targets = [plan.attack.target]
        return made

    def holders(self) -> Suggestion:
        """The clock has stopped for them, or has nobody else on it."""
        holding = sorted(self.state.holding, key=lambda name: not plays_itself(self.everyone[name]))
        if not self.state.stopped:
            return self.release(holding[0], say("Everyone is holding."))
        for name in holding:
            if self.pilot.stops_holding(self.play, name, recalled(self.play, name)):
                return self.release(name, say("It has a target, or has waited long enough."))
        why = say("Holding, with nothing to attack yet: {names}.", names=self.play.names(holding))
        made = _for_the_gm(Advance(do="advance"), say("Move the clock on"), why)
        made.automatic = all(plays_itself(self.everyone[name]) for name in holding)
        return made

    def for_anyone(self) -> Suggestion:
        state, everyone = self.state, self.everyone
        if not state.started:
            if not any(each.stands for each in everyone.values()):
                raise Refusal("not-allowed", say("Nobody is in this fight yet. Add a combatant first."))
            return _for_the_gm(Start(do="start"), say("Start"), say("The fight hasn't started."))
        if state.waiting:
            return self.answer(min(state.waiting, key=lambda owed: not plays_itself(everyone[owed.actor])))
        if len(sides_left(state, self.pilot.policy.warring)) < 2:
            return self.end(say("No two sides are left to fight."))
        if len({each.side for each in everyone.values() if each.stands} & self.pilot.policy.warring) < 2:
            return self.join(
                next(name for name, each in everyone.items() if each.reserve and not each.defeated)
            )
        if state.up:
            return self.turn(state.up)
        return self.holders() if state.holding else self._way_out()

    def for_one(self, actor: str) -> Suggestion:
        state, me = self.state, self.play.known(actor)
        if owed := next((each for each in state.waiting if each.actor == actor), None):
            return self.answer(owed)
        if state.is_under_way and not me.defeated:
            if state.up == actor:
                return self.turn(actor)
            if actor in state.holding:
                return self.release(actor, say("It is holding, and can act at any time."))
            if me.reserve:
                return self.join(actor)
            if me.hidden:
                return self.ambush(actor, say("It is hidden, and can act at any time."))
        raise Refusal("not-your-turn", say("{name} has nothing to decide now.", name=me.name))


class TowersSuggest(Suggest[Play]):
    def run(self, context: Play) -> Suggestion:
        context.require_running()
        adviser = _Adviser(context)
        return adviser.for_one(self.actor) if self.actor else adviser.for_anyone()
