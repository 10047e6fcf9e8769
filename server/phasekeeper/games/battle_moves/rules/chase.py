"""The hunter's chase: ground gained and lost, the prey's strikes, and the hunters' harm each round."""

from phasekeeper.engine import waiting
from phasekeeper.engine.report import Term, term
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLES, Point, Role
from phasekeeper.games.battle_moves.model.results import Beat
from phasekeeper.games.battle_moves.rules import harm
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.points import take_ground


def _in_round(battle: Battle, role: Role) -> list[str]:
    """Those who stood at the reveal, felled since or not."""
    return [each for each in battle.members(role) if each in battle.state.choices]


def _hunters(battle: Battle) -> list[str]:
    felled_count = battle.options.simultaneous_chase
    return [each for each in _in_round(battle, "hunters") if felled_count or each in battle.standing()]


def in_reach(battle: Battle, prey: str, drop_back: bool) -> list[str]:
    return [each for each in _hunters(battle) if battle.position(each) == battle.position(prey) - drop_back]


def reveal(battle: Battle) -> list[str]:
    """Gives the order in which they took ground."""
    order = battle.one_of_each(
        each for role in ROLES[battle.move] for each in sorted(_in_round(battle, role), key=battle.position)
    )
    for member in order:
        take_ground(battle, member, "ground")
    for prey in (each for each in order if battle.spent(each, "tooth-and-claw")):
        if in_reach(battle, prey, False) or in_reach(battle, prey, True):
            waiting.ask(battle.context, prey, "strike")
            battle.note(Beat("owes-strike", prey))
        else:
            battle.note(Beat("strike-lost", prey))
    return order


def _for_the_side(battle: Battle, role: Role, point: Point, sign: int) -> Term:
    spenders = battle.one_of_each(_in_round(battle, role))
    counts = [count for each in spenders if (count := battle.spent(each, point))]
    amount = sum(counts) if battle.options.points_add_up else max(counts, default=0)
    return term(sign * amount, words.POINTS[point], house=len(counts) > 1)


def resume(battle: Battle) -> None:
    """Deals the hunters' harm, once every strike is made."""
    if battle.owing():
        return
    hunters = _hunters(battle)
    to_kill = _for_the_side(battle, "hunters", "shoot-to-kill", 1)
    cover = _for_the_side(battle, "prey", "take-cover", -1)
    for prey in (each for each in _in_round(battle, "prey") if each in battle.standing()):
        harm.deal(battle, hunters, prey, more=[to_kill], shelter=[cover])
    battle.state.stage = "resolved"


def may_switch(battle: Battle) -> bool:
    """The prey can shoot back, turning the chase into another move, once a round has been played."""
    return battle.move == "hunters-chase" and (battle.state.round > 1 or battle.state.stage == "resolved")


def switch_is_offered(battle: Battle) -> bool:
    """Between rounds, while both sides have someone standing."""
    return battle.state.stage == "resolved" and bool(battle.standing("hunters") and battle.standing("prey"))
