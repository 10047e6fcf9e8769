"""Running away, and giving up."""

from phasekeeper.games.towers.actions.give_up import GiveUp, GivingUp
from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.outlook import Outlook
from phasekeeper.games.towers.analysis.policy import Choice
from phasekeeper.games.towers.model.pack_behaviors import PackBehavior
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.geometry.records import Cell

#: One who runs has got away at this many spaces, or at the fewer when no enemy can see it.
_FAR = 20
_FAR_IF_UNSEEN = 6
#: Or when it has run for this many phases, and nobody has struck a blow.
_OUTRUN = 30
_SQUARES_TRIED = 12


def is_broken(play: Play, actor: str, behavior: PackBehavior) -> bool:
    side = play.state.combatants[actor].side
    mates = [each for each in play.state.combatants.values() if each.side == side]
    out = sum(each.defeated for each in mates)
    return behavior.breaks_at is not None and 100 * out >= behavior.breaks_at * len(mates)


def _gap(outlook: Outlook, square: Cell) -> float:
    return min(outlook.distance_to(foe, square) for foe in outlook.foes)


def _is_unseen(outlook: Outlook, square: Cell) -> bool:
    there = outlook.here.moved_to(square)
    covers = (outlook.ground.cover(foe.body, there, outlook.diagonals) for foe in outlook.foes)
    return all(cover.level == "total" for cover in covers)


def _give_up(outlook: Outlook, fate: GivingUp) -> GiveUp | None:
    do = outlook.play.free_name(GiveUp)
    return GiveUp(do=do, actor=outlook.actor, fate=fate) if do else None


def break_off(outlook: Outlook, behavior: PackBehavior, lull: int) -> Choice | GiveUp | None:
    """`lull` is the phases since anyone attacked."""
    if behavior.when_broken == "surrender":
        return _give_up(outlook, "surrendered")
    gap = _gap(outlook, outlook.here.at) if outlook.foes else _FAR
    if gap >= _FAR or lull >= _OUTRUN or (gap >= _FAR_IF_UNSEEN and _is_unseen(outlook, outlook.here.at)):
        return _give_up(outlook, "fled")
    gaps = {square: _gap(outlook, square) for square in manoeuvres.longest_reach(outlook)}
    away = sorted((at for at in gaps if gaps[at] > gap), key=lambda at: (-gaps[at], at))[:_SQUARES_TRIED]
    away.sort(key=lambda square: not _is_unseen(outlook, square))
    if plan := next(manoeuvres.moves_to(outlook, away), None):
        return Choice(plan, motive="flee")
    return _give_up(outlook, "surrendered")
