"""Typed mana.

`mana` is the total, and sheets, corrections and the clock change only that. What is left of each type is worked
out from it and from what was gone at the last payment: a point regained goes to the type most depleted (house rule).
"""

from collections import Counter
from collections.abc import Mapping

from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.specs import ManaType, PoolType
from phasekeeper.games.towers.model.state import Combatant

Points = dict[PoolType, int]
TYPE_NAMES: dict[PoolType, Text] = {
    "fire": say("Fire"), "earth": say("Earth"), "air": say("Air"), "water": say("Water"),
    "light": say("Light"), "dark": say("Dark"), "neutral": say("Neutral"), "any": say("Untyped"),
}  # fmt: skip


def given_pool(book: Rulebook, me: Combatant) -> Points:
    """Its profile's, or else what its traits give."""
    if me.mana_pool:
        return dict(me.mana_pool.items())
    return sum((Counter(book.traits[name].mana_pool) for name in me.all_traits), Counter[PoolType]())


def pool_of(book: Rulebook, me: Combatant) -> Points:
    """The maxima, which add up to `MANA`."""
    found: Points = {}
    room = me.stats.MANA
    for kind, count in given_pool(book, me).items():
        if kind != "any" and (count := min(count, room)):
            found[kind], room = count, room - count
    found["any"] = room
    return found


def mana_left(book: Rulebook, me: Combatant) -> Points:
    pool = pool_of(book, me)
    if len(pool) == 1:
        return {"any": me.mana}
    left = {kind: max(most - me.mana_spent.get(kind, 0), 0) for kind, most in pool.items()}
    within = min(me.mana, me.stats.MANA)
    for _ in range(within - sum(left.values())):
        left[max(pool, key=lambda kind: pool[kind] - left[kind])] += 1
    for _ in range(sum(left.values()) - within):
        left[max(left, key=left.__getitem__)] -= 1
    left["any"] += me.mana - within
    return left


def payment(book: Rulebook, me: Combatant, amount: int, kind: ManaType | None) -> Points:
    """As much of `amount` as it can pay. Any type pays for a Neutral or an untyped cost (house rule)."""
    left, paid = mana_left(book, me), Points()
    payers: list[PoolType] = [kind, "any"] if kind and kind != "neutral" else [*left]
    for each in sorted(payers, key=lambda each: (each == "any", each != "neutral", -left.get(each, 0))):
        if count := min(amount, left.get(each, 0)):
            paid[each], amount = count, amount - count
    return paid


def set_left(book: Rulebook, me: Combatant, left: Mapping[PoolType, int]) -> None:
    pool = pool_of(book, me)
    me.mana = sum(left.values())
    if len(pool) > 1:
        me.mana_spent = {kind: most - left[kind] for kind, most in pool.items() if left[kind] < most}


def pay(book: Rulebook, me: Combatant, paid: Mapping[PoolType, int], times: int = 1) -> None:
    """`times` is -1 to give it back."""
    left = mana_left(book, me)
    set_left(book, me, {kind: count - times * paid.get(kind, 0) for kind, count in left.items()})


def points_words(points: Mapping[PoolType, int]) -> Text:
    return listed(
        [say("{count} {type}", count=count, type=TYPE_NAMES[kind]) for kind, count in points.items()]
    )
