"""The phase clock: who is scheduled when, and who is up."""

from phasekeeper.rules.towers import conditions
from phasekeeper.rules.towers.play import Play
from phasekeeper.rules.towers.state import PHASES_IN_A_ROUND, Fight


def schedule(fight: Fight) -> list[str]:
    """Everyone on the clock, in the order of acting."""
    places = [
        (combatant["next"], [-value for value in combatant["rank"]], listed, name)
        for listed, (name, combatant) in enumerate(fight["combatants"].items())
        if combatant["next"] is not None
        and combatant["rank"]
        and not combatant["reserve"]
        and name not in fight["front"]
    ]
    places.sort()
    return fight["front"] + [place[3] for place in places]


def round_of(fight: Fight) -> int:
    return fight["phase"] // PHASES_IN_A_ROUND + 1 if fight["started"] else 0


def give_mana(play: Play, rounds: int) -> None:
    for name, combatant in play.fight["combatants"].items():
        if (gained := min(rounds, combatant["stats"]["MANA"] - combatant["mana"])) > 0:
            play.context.update(name, mana=combatant["mana"] + gained)
            play.note("mana", name, amount=gained)


def _run_to(play: Play, phase: int) -> None:
    rounds = phase // PHASES_IN_A_ROUND - play.fight["phase"] // PHASES_IN_A_ROUND
    play.context.put(("phase",), phase)
    if rounds:
        give_mana(play, rounds)
    conditions.lapse(play)


def come_up(play: Play, actor: str) -> None:
    if play[actor]["flat_footed"]:
        play.context.update(actor, flat_footed=False)
    if play[actor]["conditions"]:
        conditions.end_those_until(play, actor, "next-up")


def move_on(play: Play, stop_for_holders: bool) -> None:
    """Unless someone is up, brings up whoever is scheduled next."""
    fight = play.fight
    if not fight["started"]:
        return
    stopped = False
    if not fight["front"] and (order := schedule(fight)):
        phase = fight["combatants"][order[0]]["next"] or 0
        stopped = phase > fight["phase"] and stop_for_holders and bool(fight["holding"])
        if not stopped:
            if phase > fight["phase"]:
                _run_to(play, phase)
            play.context.put(("front",), order[:1])
    if fight["stopped"] != stopped:
        play.context.put(("stopped",), stopped)
    if play.fight["front"] and not fight["front"]:
        come_up(play, order[0])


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
