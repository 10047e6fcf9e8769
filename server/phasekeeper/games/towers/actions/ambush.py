"""Revealing a combatant and putting it up now."""

from collections.abc import Iterable, Sequence

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say, titled
from phasekeeper.games.towers.model.results import Entered, Scheduled
from phasekeeper.games.towers.rules import clock, initiative
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.secrecy import with_schedule_seen


class Sprung(Entered, kw_only=True):
    mates: Sequence[str] = ()


def lying_in_wait(play: Play, actor: str) -> list[str]:
    me = play.state.combatants[actor]
    return [
        name
        for name, each in (play.state.combatants.items() if me.group else ())
        if (each.group, each.side) == (me.group, me.side)
        and (each.hidden or each.reserve)
        and not each.defeated
    ]


def _spring(play: Play, actor: str, behind: int, result: Sprung) -> None:
    me = play.state.combatants[actor]
    me.hidden = me.reserve = False
    if not me.precedence:
        own = Scheduled()
        initiative.bring_in(play, actor, play.state.phase, own)
        result.initiative = [*(result.initiative or ()), *(own.initiative or ())]
        result.ties = [*(result.ties or ()), *(own.ties or ())]
        result.phases = {**(result.phases or {}), **(own.phases or {})}
    clock.place(play.state, actor, None)
    clock.put_up(play, actor, behind)


class Ambush(Flipping[Sprung], kw_only=True):
    names = ("ambush",)

    actor: Id
    #: The rest of its group who are hidden or in reserve spring out too, and are up after it.
    with_group: bool | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        hint = say("Reveals it and puts it up now.")
        for name, each in context.state.combatants.items() if context.gm_directs else ():
            if (each.hidden or each.reserve) and not each.defeated:
                label = say("Ambush: {name}", name=each.name)
                yield offer({"do": "ambush", "actor": name}, label, "aside", hint=hint, role="ambush")
                if len(gang := lying_in_wait(context, name)) > 1 and gang[0] == name:
                    yield offer(
                        {"do": "ambush", "actor": name, "with_group": True},
                        say("Ambush: the whole group {group}", group=titled(each.group or "")),
                        "aside",
                        hint=say("Reveals {names}, and puts them up now.", names=context.names(gang)),
                    )

    def perform(self, play: Play) -> Sprung:
        me, result = play.known(self.actor), Sprung(actor=self.actor)
        waiting.require_none(play)
        if not play.state.started or me.defeated:
            raise Refusal("not-allowed", say("Only someone standing in a started fight can ambush."))
        mates = [name for name in lying_in_wait(play, self.actor) if self.with_group and name != self.actor]
        for place, name in enumerate([self.actor, *mates]):
            _spring(play, name, place, result)
        result.mates = mates or ()
        play.counts = True
        return result

    def seen(self, play: Play, result: Sprung) -> Sprung | None:
        told = Sprung(actor=result.actor, mates=[name for name in result.mates if play.sees(name)] or ())
        return with_schedule_seen(play, result, told) if play.sees(result.actor) else None

    def worded(self, play: Play, result: Sprung) -> Report:
        if result.mates:
            names = play.names([result.actor, *result.mates])
            return report(say("Ambush: {names} are up", names=names), actor=result.actor)
        return report(say("Ambush: {name} is up", name=play.name(result.actor)), actor=result.actor)
