"""What actions and traits cost besides phases: uses, mana, Fate cards and shots."""

from collections.abc import Iterable, Sequence

from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.pack_talents import PackTrait
from phasekeeper.games.towers.model.rulebook import qualifies
from phasekeeper.games.towers.model.specs import ManaType
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.model.stats import figured
from phasekeeper.games.towers.rules import mana
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.ruling import Ruling


class Price(Frozen, frozen=True):
    #: The traits and the action that each lose a use.
    uses: Sequence[str] = ()
    #: The action's own mana and its type, and then the traits'.
    mana: int = 0
    mana_type: ManaType | None = None
    traits_mana: int = 0
    fate_cards: int = 0
    #: From this gun, besides the shot itself.
    extra_shots: int = 0
    gun: str = ""


_FREE = Price()


def uses_left(play: Play, me: Combatant, name: str, entry: PackAction | PackTrait) -> int | None:
    """None for no limit."""
    if entry.uses is None:
        return None
    raised = [play.pack.traits[each].raises_uses.get(name, 0) for each in me.all_traits]
    return max(figured(each, me.stats, me.rank_in(name)) for each in (entry.uses, *raised)) - me.used.get(
        name, 0
    )


def is_dear(trait: PackTrait) -> bool:
    """It has a price besides its uses, and isn't merely counted for the table to play."""
    priced = trait.optional or trait.mana or trait.fate_cards or trait.extra_shots
    return bool(priced and (trait.effects or trait.reactions) and not trait.reminder)


def can_afford(play: Play, me: Combatant, name: str) -> bool:
    trait = play.pack.traits[name]
    left = uses_left(play, me, name, trait)
    paid_for = trait.mana <= me.mana and trait.fate_cards <= me.fate_cards
    return paid_for and (left is None or left > 0) and qualifies(me.stats, trait)


def callable_traits(play: Play, me: Combatant, action: Sequence[str]) -> list[str]:
    """Those that it can call on now, and that could do something for this action."""

    def bears_on_action(trait: PackTrait) -> bool:
        whens = [effect.when and effect.when.action for effect in trait.effects if not effect.always]
        # One with no effects at all is only a count of uses, for the table to play.
        only_counts = not (trait.effects or trait.reactions)
        return only_counts or any(not names or any(each in names for each in action) for names in whens)

    traits = play.pack.traits
    return [
        name
        for name in play.traits_on(me)
        if traits[name].has_price and bears_on_action(traits[name]) and can_afford(play, me, name)
    ]


def price_words(play: Play, me: Combatant, name: str) -> Text:
    trait = play.pack.traits[name]
    left = uses_left(play, me, name, trait)
    parts = (
        (left is not None, say("{count} left", count=left or 0)),
        (trait.mana, say("{count} mana", count=trait.mana)),
        (trait.fate_cards, say("Fate cards: {count}", count=trait.fate_cards)),
        (trait.extra_shots, say("Extra shots: {count}", count=trait.extra_shots)),
    )
    return listed([words for applies, words in parts if applies])


def check_uses_left(
    play: Play, me: Combatant, name: str, entry: PackAction | PackTrait, ruling: Ruling
) -> None:
    if entry.uses is not None and (uses_left(play, me, name, entry) or 0) <= 0:
        ruling.refuse(Refusal("not-allowed", say("{name} has no uses left in this fight.", name=entry.name)))


def check_trait(play: Play, me: Combatant, name: str, ruling: Ruling) -> None:
    traits = play.traits_on(me)
    if (trait := play.pack.traits.get(name)) is None:
        raise unknown(say("trait"), name, traits)
    if name not in traits or not qualifies(me.stats, trait):
        ruling.refuse(Refusal("missing-trait", say("That needs {trait}.", trait=trait.name)))


def _check_mana(play: Play, me: Combatant, price: Price, ruling: Ruling) -> None:
    if (needed := price.mana + price.traits_mana) > me.mana:
        reason = say(
            "That takes {mana} mana, and {name} has {left}.", mana=needed, name=me.name, left=me.mana
        )
        ruling.refuse(Refusal("not-allowed", reason))
    elif (
        price.mana_type
        and (left := sum(mana.payment(play.pack, me, price.mana, price.mana_type).values())) < price.mana
    ):
        reason = say(
            "That takes {mana} {type} mana, and {name} has {left}.",
            mana=price.mana, type=mana.TYPE_NAMES[price.mana_type], name=me.name, left=left,
        )  # fmt: skip
        ruling.refuse(Refusal("not-allowed", reason))


def checked_price(
    play: Play,
    me: Combatant,
    traits: Sequence[str],
    ruling: Ruling,
    gun: str | None = None,
    own: Price = _FREE,
) -> Price:
    """An action's `own`, with that of the traits called on."""
    for name in traits:
        check_trait(play, me, name, ruling)
        check_uses_left(play, me, name, play.pack.traits[name], ruling)
    called = [play.pack.traits[name] for name in traits]
    price = Price(
        (*traits, *own.uses), own.mana, own.mana_type, sum(each.mana for each in called),
        sum(each.fate_cards for each in called), sum(each.extra_shots for each in called), gun or "",
    )  # fmt: skip
    _check_mana(play, me, price, ruling)
    if price.fate_cards > me.fate_cards:
        reason = say(
            "That takes a Fate card, and {name} has too few: {left}.", name=me.name, left=me.fate_cards
        )
        ruling.refuse(Refusal("not-allowed", reason))
    if price.extra_shots and gun and gun in me.ammo and me.ammo[gun] <= price.extra_shots:
        reason = say(
            "That takes {count} shots, and there are {left}.", count=price.extra_shots + 1, left=me.ammo[gun]
        )
        ruling.refuse(Refusal("out-of-ammo", reason))
    return price


def _count(me: Combatant, names: Iterable[str]) -> None:
    for name in names:
        me.used = {**me.used, name: me.used.get(name, 0) + 1}


def pay(play: Play, actor: str, price: Price) -> mana.Points:
    """As much as it has, since the GM can overrule a lack. Gives the mana that paid for the action itself."""
    book, me = play.pack, play.state.combatants[actor]
    _count(me, price.uses)
    me.fate_cards = max(me.fate_cards - price.fate_cards, 0)
    if price.gun in me.ammo and (shots := min(price.extra_shots, me.ammo[price.gun] - 1)) > 0:
        me.ammo = {**me.ammo, price.gun: me.ammo[price.gun] - shots}
        play.spent.append((actor, "shots", shots))
    if not (price.mana or price.traits_mana):
        return {}
    had, own = me.mana, mana.payment(book, me, price.mana, price.mana_type)
    mana.pay(book, me, own)
    mana.pay(book, me, mana.payment(book, me, price.mana - sum(own.values()) + price.traits_mana, None))
    play.spent.append((actor, "mana", had - me.mana))
    return own
