"""What some of the pack's effects add up to. Each number keeps its cause."""

from collections.abc import Collection, Iterable

from phasekeeper.engine.declaring import Amount
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.report import Term, term
from phasekeeper.games.towers.model.pack_effects import Allowance, Bonuses, Effect, Waiver, When
from phasekeeper.geometry.records import COVER_LEVELS, CoverLevel

Terms = tuple[Term, ...]


class Loss(Frozen, frozen=True):
    """What each action costs someone who is bleeding or burning."""

    cause: str
    stun: int
    lethal: int


class Effects(Record, eq=False):
    """The rulebook keeps these and hands them out again, so they are not changed once they are made."""

    attack_flip: Terms = ()
    attack_shift: Terms = ()
    defense_flip: Terms = ()
    defense_shift: Terms = ()
    damage: Terms = ()
    initiative_flip: Terms = ()
    skill_flip: Terms = ()
    skill_shift: Terms = ()
    #: As they count against damage, and so negative. Each of `resist` is with the stat that it adds to.
    resilience: Terms = ()
    resist: tuple[tuple[str, Term], ...] = ()
    #: The ER that its attacks ignore, and that attacks on it do.
    pierce: Terms = ()
    pierced: Terms = ()
    heart_pairs: Terms = ()
    extra_hearts: Terms = ()
    cost: Terms = ()
    increment: int = 0
    band: int = 0
    range: int = 0
    speed: int = 0
    speed_times: tuple[Amount, ...] = ()
    speed_at_most: tuple[int, ...] = ()
    least_cover: CoverLevel = "none"
    least_cover_cause: str = ""
    soft_props_are_hard: bool = False
    #: What lets it ignore soft and hard cover.
    ignores_cover: str | None = None
    #: Keywords and conditions, each with its cause.
    immune: tuple[tuple[str, str], ...] = ()
    allow: tuple[Allowance, ...] = ()
    waive: tuple[Waiver, ...] = ()
    #: The one that it faces, and has marked, gets no opportunity attack on it. Other enemies still do.
    evades: bool = False
    gain: tuple[str, ...] = ()
    inflict: tuple[str, ...] = ()
    losses: tuple[Loss, ...] = ()

    def immunity_to(self, words: Collection[str]) -> str | None:
        return next((cause for word, cause in self.immune if word in words), None)


#: An effect, its cause, whether that is a house rule, and what multiplies its numbers, such as a condition's X.
Source = tuple[Bonuses, str, bool, int]


def _is_only_a_mark(when: When | None) -> bool:
    """It names a marked enemy, and nothing that its holder does."""
    return bool(when and when.marked and not (when.action or when.weapon or when.range))


def _add(total: Effects, does: Bonuses, cause: str, house: bool, times: int) -> None:
    def terms(amount: int) -> Terms:
        return (term(amount * times, cause, house),) if amount and times else ()

    total.attack_flip += terms(does.attack_flip)
    total.attack_shift += terms(does.attack_shift)
    total.defense_flip += terms(does.defense_flip)
    total.defense_shift += terms(does.defense_shift)
    total.damage += terms(does.damage)
    if not isinstance(does, Effect):
        return
    total.initiative_flip += terms(does.initiative_flip)
    total.resilience += terms(-does.resilience)
    total.resist += tuple((stat, each) for stat, amount in does.resist.items() for each in terms(-amount))
    total.skill_flip += terms(does.skill_flip)
    total.skill_shift += terms(does.skill_shift)
    total.pierce += terms(does.pierce)
    total.pierced += terms(does.pierced)
    total.heart_pairs += terms(does.heart_pairs)
    total.extra_hearts += terms(does.extra_hearts)
    total.range += does.range * times
    total.ignores_cover = cause if does.ignore_cover else total.ignores_cover
    total.immune += tuple((word, cause) for word in does.immune)
    total.cost += terms(does.cost)
    total.increment += does.increment * times
    total.band += does.band * times
    total.speed += does.speed * times
    total.speed_times += () if does.speed_times is None else (does.speed_times,)
    total.speed_at_most += () if does.speed_at_most is None else (does.speed_at_most,)
    if does.cover_at_least and COVER_LEVELS.index(does.cover_at_least) > COVER_LEVELS.index(
        total.least_cover
    ):
        total.least_cover, total.least_cover_cause = does.cover_at_least, cause
    total.soft_props_are_hard |= does.soft_props_are_hard
    total.allow += tuple(does.allow)
    evades = "opportunity-attack" in does.waive and _is_only_a_mark(does.when)
    total.evades |= evades
    total.waive += tuple(each for each in does.waive if not (evades and each == "opportunity-attack"))
    total.gain += tuple(does.gain)
    total.inflict += tuple(does.inflict)
    if does.lose_stun is not None or does.lose_lethal is not None:
        total.losses += (Loss(cause, (does.lose_stun or 0) * times, (does.lose_lethal or 0) * times),)


def added_up(sources: Iterable[Source]) -> Effects:
    effects = Effects()
    for source in sources:
        _add(effects, *source)
    return effects
