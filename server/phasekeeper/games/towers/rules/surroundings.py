"""What a combatant's effects take from those round it: auras, marks, and how the other party stands."""

from collections.abc import Iterator

from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.towers.model.pack_talents import Aura
from phasekeeper.games.towers.model.rulebook import Rulebook, qualifies
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body

#: With this many enemies in reach of it, a combatant is outnumbered (house rule).
_OUTNUMBERING = 2


def _openly_standing(state: TowersState) -> Iterator[tuple[Combatant, Body]]:
    """The hidden count for nobody else's numbers, which would give them away."""
    for each in state.combatants.values():
        if each.stands and not each.hidden and (there := body_of(each)):
            yield each, there


def _centre(state: TowersState, ground: BattleMap, holder: Combatant, name: str, aura: Aura) -> Body | None:
    if not aura.from_mark:
        return body_of(holder)
    if not (mark := holder.marks.get(name)) or mark.at is None:
        return None
    square = Body(mark.at, (1, 1), holder.elevation, holder.level)
    held = any(
        each.side == holder.side and ground.overlap(there, square) for each, there in _openly_standing(state)
    )
    return square if held else None


def aura_traits(state: TowersState, book: Rulebook, ground: BattleMap, me: Combatant) -> tuple[str, ...]:
    """Two auras of one kind give it once."""
    here, found = body_of(me), {}
    for holder in state.combatants.values() if here else ():
        if holder.side != me.side or (
            book.auras.isdisjoint(holder.talents) and book.auras.isdisjoint(holder.traits)
        ):
            continue
        traits = holder.all_traits if holder.stands and (holder is me or not holder.hidden) else ()
        for name in traits:
            trait = book.traits[name]
            if not (
                (aura := trait.aura)
                and qualifies(holder.stats, trait)
                and (aura.holder_too or holder is not me)
            ):
                continue
            within = aura.within + sum(book.traits[each].widens.get(name, 0) for each in traits)
            centre = _centre(state, ground, holder, name, aura)
            if here and centre and ground.distance(centre, here, state.options.diagonals) <= within:
                found[aura.gives] = True
    return tuple(found)


def states_of(state: TowersState, ground: BattleMap, other: Combatant) -> tuple[str, ...]:
    """Those of `pack_effects.STATES` that hold for it."""
    there = body_of(other)
    beside = sum(
        each.side != other.side and ground.in_reach(body, there, state.options.diagonals)
        for each, body in _openly_standing(state)
        if there and ground.distance(body, there, state.options.diagonals) <= 1
    )
    states = {
        "wounded": other.stun < other.stats.STUN or other.lethal < other.stats.LETHAL,
        "outnumbered": beside >= _OUTNUMBERING,
        "flat-footed": other.flat_footed,
    }
    return tuple(name for name, holds in states.items() if holds)
