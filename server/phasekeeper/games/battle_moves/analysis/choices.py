"""The blind choices. Each is drawn by lot, the better ones more often, so that nobody can count on it."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement
from math import exp

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.analysis.weighing import Pick, harm_from, opponents, toll
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ONCE, POINTS, Point, Role, VictimOutcome
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.shared.blind.suggesting import drawn
from phasekeeper.games.shared.exact import percent

Spending = Counter[Point]
#: What a spending is worth, where putting a foe out is 1. It is given the foes and the target drawn.
Worth = Callable[[Battle, str, list[str], str, Spending], float]

_WANTED: dict[VictimOutcome, float] = {"bring-forward": 3, "disperse": 2, "hole-up": 1, "die": 1}
_DREADED: dict[VictimOutcome, float] = {"fight-back": 3, "disperse": 2, "hole-up": 2, "bring-forward": 1}
_ESCAPES: dict[VictimOutcome, float] = {"disperse": 3, "hole-up": 3, "bring-forward": 2}
#: A spending that is worth a quarter more is drawn nearly three times as often.
_KEENNESS = 4
#: How often a shot finds its target in sight, or a strike a hunter in reach.
_FINDS = 0.6
_POSITION = 0.1


def _by_lot(share: float) -> Text:
    return say("Drawn by lot: it chooses this {share} of the time.", share=percent(share))


def outcome(battle: Battle, actor: str, luck: Chance) -> Pick:
    """A victim never chooses to die, and fights back only if it could do harm."""
    if battle.role_of(actor) == "attackers":
        want = drawn(luck, _WANTED)
        dread = drawn(luck, {each: weight for each, weight in _DREADED.items() if each != want})
        label = say("Wants: {want}. Dreads: {dread}", want=words.OUTCOMES[want], dread=words.OUTCOMES[dread])
        why: Text = say("Drawn by lot, so that the victims can't count on it.")
        return Pick({"do": "choose", "want": want, "dread": dread}, label, why)
    bite = max((toll(battle, actor, each) for each in opponents(battle, actor)), default=0)
    weights: dict[VictimOutcome, float] = {**_ESCAPES, "fight-back": 6 * bite}
    chosen = drawn(luck, weights)
    why = _by_lot(weights[chosen] / sum(weights.values()))
    return Pick({"do": "choose", "outcome": chosen}, words.OUTCOMES[chosen], why)


def _danger(battle: Battle, actor: str, foes: list[str], more: int = 0) -> float:
    return max(toll(battle, foe, actor, more) for foe in foes)


def _stalking(battle: Battle, actor: str, foes: list[str], target: str, spent: Spending) -> float:
    shot = toll(battle, actor, target, spent["shoot"] - 1) if spent["shoot"] else 0
    # One who fires from hiding is safe only from those who shoot first, or at a price.
    safety = _danger(battle, actor, foes) * spent["hide"] * (0.6 if spent["shoot"] else 1)
    return _FINDS * shot + 0.4 * safety + _POSITION * spent["high-ground"]


def _hunting(battle: Battle, actor: str, foes: list[str], target: str, spent: Spending) -> float:
    gap = battle.position(target) - battle.position(actor)
    return toll(battle, actor, target, spent["shoot-to-kill"]) + _POSITION * min(spent["ground"], gap)


def _fleeing(battle: Battle, actor: str, foes: list[str], target: str, spent: Spending) -> float:
    # A hunter's two points bring it level with prey who lead by 2, or by 3 and drop back.
    lead = battle.position(actor) + spent["ground"] - battle.position(target)
    strike = toll(battle, actor, target) if spent["tooth-and-claw"] and 0 <= lead <= 3 else 0
    harm = _danger(battle, actor, foes, 1 - spent["take-cover"])
    return _FINDS * strike - harm + _POSITION * spent["ground"]


_WORTH: dict[Role, Worth] = {"players": _stalking, "hunters": _hunting, "prey": _fleeing}


def _spendings(role: Role, points: int) -> list[Spending]:
    """An action has to be narrated, so it is left to people."""
    useful: list[Point] = [each for each in POINTS[role] if each != "action"]
    found = map(Counter, combinations_with_replacement(useful, points))
    return [spent for spent in found if all(spent[each] <= 1 for each in ONCE)]


def spending(battle: Battle, actor: str, points: int, luck: Chance) -> Pick:
    role, foes = battle.role_of(actor), opponents(battle, actor)
    # Whoever is nearest to being out is the likeliest target. One whom no shot could harm is a last resort.
    marks = {foe: 0.001 + toll(battle, actor, foe, points - 1) ** 2 for foe in foes}
    target = drawn(luck, marks) if foes else None
    possible = [
        spent
        for spent in _spendings(role, points)
        if not spent["shoot"] or (target and harm_from(battle, actor, target, spent["shoot"] - 1))
    ]
    worths = [_WORTH[role](battle, actor, foes, target, spent) if target else 0 for spent in possible]
    weights = {place: exp(_KEENNESS * (worth - max(worths))) for place, worth in enumerate(worths)}
    place = drawn(luck, weights)
    spent = possible[place]
    command: Json = {"do": "spend", "points": dict(spent)}
    parts = {
        point: say("{point} ×{count}", point=words.POINTS[point], count=count)
        if count > 1
        else words.POINTS[point]
        for point, count in spent.items()
    }
    if target and spent["shoot"]:
        command["target"] = target
        parts["shoot"] = say("{shot} at {target}", shot=parts["shoot"], target=battle.context.name(target))
    return Pick(command, listed(list(parts.values())), _by_lot(weights[place] / sum(weights.values())))
