"""Names and cards as people type them."""

import re
import unicodedata
from functools import lru_cache

from phasekeeper.engine.cards import RANKS

_SEPARATORS = re.compile(r"[\s_\-‐-―]+")
_RANK_WORDS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_RANKS = {"t": "10"} | {rank.lower(): rank for rank in RANKS} | dict(zip(_RANK_WORDS, RANKS, strict=True))
_SUITS = {
    spelling: suit[0].upper()
    for suit, signs in (("club", "♣♧"), ("diamond", "♦♢"), ("heart", "♥♡"), ("spade", "♠♤"))
    for spelling in (suit, suit + "s", suit[0], *signs)
}
_CARD = re.compile(f"({'|'.join(_RANKS)})\\s*(?:of\\s+)?({'|'.join(_SUITS)})\ufe0f?")


@lru_cache(maxsize=4096)
def as_id(text: str) -> str:
    """`Bandit 1` as `bandit-1`. Accents and other scripts are kept."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", text).strip().lower())


@lru_cache(maxsize=4096)
def is_id(text: str) -> bool:
    """Words of letters, digits and apostrophes, joined by hyphens."""
    return all(
        word and all(unicodedata.category(letter)[0] in "LMN" or letter in "'’" for letter in word)
        for word in text.split("-")
    )


def as_word(text: str) -> str:
    """A name from a game's vocabulary: as an id, and in the spelling that the packs use."""
    return as_id(text).replace("armour", "armor").replace("defence", "defense").replace("offence", "offense")


@lru_cache(maxsize=4096)
def as_entry(text: str) -> str:
    """The id of a pack's entry, from its name as typed: `Colt .45` as `colt-45`."""
    word = as_word(text)
    return "-".join("".join(letter if is_id(letter) else " " for letter in word).split())


def folded(key: str) -> str:
    """What all the ways of typing one key have in common."""
    return as_word(key).replace("-", "")


def as_card(text: str) -> str | None:
    """`9c`, `9♣`, `TD` or `9 of Clubs` as `9C` or `10D`."""
    match = _CARD.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    return _RANKS[match[1]] + _SUITS[match[2]] if match else None
