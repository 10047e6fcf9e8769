"""The phase clock: who is scheduled when, and who is up."""

from phasekeeper.games.towers import conditions, hidden_time
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import PHASES_IN_A_ROUND, Fight


def _on_the_clock(fight: Fight) -> dict[str, int]:
    """The phase of each who has yet to come up, in listed order."""
    return {
        name: phase
        for name, combatant in fight["combatants"].items()
        if (phase := combatant["next"]) is not None
        and combatant["rank"]
        and not combatant["reserve"]
        and name not in fight["front"]
    }


def _in_order(fight: Fight, phases: dict[str, int]) -> list[str]:
    combatants = fight["combatants"]
    return sorted(phases, key=lambda name: (phases[name], [-value for value in combatants[name]["rank"]]))


def schedule(fight: Fight) -> list[str]:
    """Everyone on the clock, in the order of acting."""
    return fight["front"] + _in_order(fight, _on_the_clock(fight))


def round_of(fight: Fight) -> int:
    return fight["phase"] // PHASES_IN_A_ROUND + 1 if fight["started"] else 0


def give_mana(play: Play, rounds: int) -> None:
    for name, combatant in play.fight["combatants"].items():
        if (gained := min(rounds, combatant["stats"]["MANA"] - combatant["mana"])) > 0:
            play.context.update(name, mana=combatant["mana"] + gained)
            play.note("mana", name, amount=gained)


def _run_to(play: Play, phase: int, actor: str) -> None:
    before, noted = play.fight, len(play.notes)
    rounds = phase // PHASES_IN_A_ROUND - before["phase"] // PHASES_IN_A_ROUND
    play.context.put(("phase",), phase)
    if rounds:
        give_mana(play, rounds)
    conditions.lapse(play)
    if play[actor]["hidden"] or "hidden_time" in before:
        hidden_time.withhold(play.context, before, play.notes[noted:])


def come_up(play: Play, actor: str) -> None:
    combatant = play[actor]
    if combatant["flat_footed"]:
        play.context.update(actor, flat_footed=False)
    if combatant["conditions"]:
        conditions.end_those_until(play, actor, "next-up")


def move_on(play: Play, stop_for_holders: bool) -> None:
    """Unless someone is up, brings up whoever is scheduled next."""
    fight = play.fight
    if not fight["started"]:
        return
    stopped, actor = False, None
    if not fight["front"] and (phases := _on_the_clock(fight)):
        phase = min(phases.values())
        # Once stopped, it waits for the holders even if someone is then put on this phase.
        stopped = stop_for_holders and bool(fight["holding"]) and (phase > fight["phase"] or fight["stopped"])
        if not stopped:
            due = {name: phase for name in phases if phases[name] == phase}
            actor = _in_order(fight, due)[0] if len(due) > 1 else next(iter(due))
            if phase > fight["phase"]:
                _run_to(play, phase, actor)
            play.context.put(("front",), [actor])
    if fight["stopped"] != stopped:
        play.context.put(("stopped",), stopped)
    if actor:
        come_up(play, actor)


def place(play: Play, actor: str, phase: int | None) -> None:
    """Puts `actor` on a phase, or with None off the clock. Either way it is no longer up or holding."""
    fight, context = play.fight, play.context
    if actor in fight["front"]:
        context.put(("front",), [other for other in fight["front"] if other != actor])
    if fight["combatants"][actor]["held"] is not None:
        context.put(("holding",), [other for other in fight["holding"] if other != actor])
        context.update(actor, held=None)
    context.put(("combatants", actor, "next"), phase)


def put_up(play: Play, actor: str, behind: int = 0) -> None:
    """Brings `actor` up in the present phase, out of turn, behind only the first `behind` at the front."""
    fight, context = play.fight, play.context
    others = [other for other in fight["front"] if other != actor]
    context.put(("front",), [*others[:behind], actor, *others[behind:]])
    context.put(("holding",), [other for other in fight["holding"] if other != actor])
    context.put(("stopped",), False)
    context.update(actor, next=fight["phase"])
    come_up(play, actor)
