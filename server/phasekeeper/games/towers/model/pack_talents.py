"""Traits in a pack, with their prices, reactions and auras, and the classes that give them as talents."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Bounds, Count, Items, Word, Words
from phasekeeper.engine.records import Record
from phasekeeper.games.towers.model.pack_effects import PackEntry, When
from phasekeeper.games.towers.model.specs import HIGHEST_RANK, PoolType
from phasekeeper.games.towers.model.stats import Figure, SomeStats, Uses

#: What has just happened to a reaction's holder. `falling` is reaching 0.
Moment = Literal[
    "attacking", "hitting", "missing", "damaging", "critical", "felling",
    "being-attacked", "being-hit", "being-missed", "falling", "acting",
]  # fmt: skip
_Spaces = Annotated[int, Bounds(0, limits.AREA)]


class PackReaction(Record):
    after: Moment
    when: When | None = None
    unless: When | None = None
    #: It is taken without asking.
    automatic: bool = False
    # What it does to the other party.
    attack: bool = False
    stun: Figure = 0
    inflict: Words = ()
    inflict_one_of: Words = ()
    push: _Spaces = 0
    halt: bool = False
    mark: Literal["for-the-fight", "until-next-action"] | None = None
    #: What a felling hit had left over goes to an enemy beside the fallen.
    spill: bool = False
    # What it does to its holder.
    gain: Words = ()
    step: _Spaces = 0
    heal: Figure = 0
    temporary: Figure = 0
    refund_mana: bool = False

    @property
    def needs_other(self) -> bool:
        does = (self.attack, self.stun, self.inflict, self.inflict_one_of, self.push, self.halt, self.mark)
        return any(does) or self.spill

    @property
    def does_anything(self) -> bool:
        return self.needs_other or any((self.gain, self.step, self.heal, self.temporary, self.refund_mana))


class Aura(Record):
    """Allies near enough have the trait that it `gives`."""

    gives: Word
    within: Count
    holder_too: bool = False
    #: It spreads from the square that this trait has marked, while an ally stands there.
    from_mark: bool = False


class PackTrait(PackEntry):
    needs: SomeStats = None
    # Its price. With any of these, its effects count only when it is called on.
    uses: Uses | None = None
    mana: Count = 0
    fate_cards: Count = 0
    extra_shots: Count = 0
    optional: bool = False
    reactions: Annotated[Sequence[PackReaction], Items(most=10, single=True)] = ()
    aura: Aura | None = None
    #: By other trait or action: the uses that it now has, and how much farther its aura reaches.
    raises_uses: Mapping[Word, Uses] = {}
    widens: Mapping[Word, Count] = {}
    mana_pool: Mapping[PoolType, Count] = {}
    #: Its `text` is shown on its holder's turn, for the table to play by hand.
    reminder: bool = False

    @property
    def has_price(self) -> bool:
        return self.uses is not None or any((self.optional, self.mana, self.fate_cards, self.extra_shots))


class PackClass(Record):
    name: str = ""
    text: str = ""
    source: str = ""
    house: bool = False
    #: One for each rank, from the first.
    talents: Annotated[Sequence[Word], Items(most=HIGHEST_RANK, single=True)] = ()
