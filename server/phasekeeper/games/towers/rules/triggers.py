"""Setting reactions off. `reactions.py` asks for them and carries them out."""

from collections.abc import Sequence

from msgspec.structs import replace

from phasekeeper.engine import limits
from phasekeeper.games.towers.model.circumstances import NO_FACTS, Circumstances
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack_talents import Moment
from phasekeeper.games.towers.model.state import Reaction
from phasekeeper.games.towers.rules import uses
from phasekeeper.games.towers.rules.context import Play


def _key(reaction: Reaction) -> tuple[object, ...]:
    return reaction.actor, reaction.trait, reaction.place, reaction.other


def set_off(
    play: Play,
    moments: Sequence[Moment],
    cause: Reaction,
    action: tuple[str, ...] = (),
    weapon: Weapon | None = None,
) -> None:
    """Queues each reaction of `cause.actor` to these moments. `cause` has all but the trait.

    In the course of one action nobody takes the same reaction twice against the same combatant, so every chain ends.
    """
    state, book = play.state, play.pack
    me = state.combatants[cause.actor]
    traits = [name for name in play.traits_on(me) if name in book.reactive]
    # A prompt about someone hidden would give them away.
    if not traits or not me.stands or (cause.other and state.combatants[cause.other].hidden):
        return
    now = Circumstances(action, weapon, dict(play.in_force(me)), play.facts_of(me, cause.other, NO_FACTS))
    for name in traits:
        for place, reaction in enumerate(book.traits[name].reactions):
            new = replace(cause, trait=name, place=place)
            if (
                reaction.after in moments
                and now.allow(reaction.when, reaction.unless)
                and uses.can_afford(play, me, name)
                and len(state.set_off) < limits.REACTIONS
                and _key(new) not in map(_key, state.set_off)
            ):
                state.reactions, state.set_off = [*state.reactions, new], [*state.set_off, new]


def about(actor: str, other: str | None = None) -> Reaction:
    return Reaction(actor, "", 0, other)


def is_falling(play: Play, actor: str) -> bool:
    """It has reached 0, and has a reaction to that still to answer."""
    traits = play.pack.traits
    return any(
        each.actor == actor and traits[each.trait].reactions[each.place].after == "falling"
        for each in play.state.reactions
    )


def after_blow(
    play: Play,
    cause: Reaction,
    action: tuple[str, ...],
    weapon: Weapon,
    had: tuple[int, int],
    dealt: tuple[int, int] | None,
) -> None:
    """`cause` is the attacker's. The target `had` so much STUN and LETHAL, and was `dealt` so much, or missed."""
    assert cause.other
    if play.state.combatants[cause.other].side == play.state.combatants[cause.actor].side:
        return
    mine: list[Moment] = ["attacking", "hitting" if dealt else "missing"]
    if dealt:
        felled = play.state.combatants[cause.other].defeated and all(had)
        further: dict[Moment, object] = {"damaging": any(dealt), "critical": dealt[1], "felling": felled}
        mine += (moment for moment, happened in further.items() if happened)
        cause = replace(cause, surplus=(max(dealt[0] - had[0], 0), max(dealt[1] - had[1], 0)))
    set_off(play, mine, cause, action, weapon)
    theirs: tuple[Moment, ...] = ("being-attacked", "being-hit" if dealt else "being-missed")
    set_off(play, theirs, about(cause.other or "", cause.actor), action, weapon)
