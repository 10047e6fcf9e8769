"""What else can happen in the course of a command, and how each is worded."""

from typing import ClassVar

from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Cue
from phasekeeper.engine.text import Text, say
from phasekeeper.games.towers.model.rulebook import Rulebook


def amounts(stun: int, lethal: int) -> str:
    return ", ".join(f"{amount} {pool}" for amount, pool in ((stun, "STUN"), (lethal, "LETHAL")) if amount)


def lost(combatant: str, stun: int, lethal: int) -> Cue:
    return Cue(on=combatant, kind="harm", text=amounts(-stun, -lethal).replace("-", "−") or "0 STUN")


def regained(combatant: str, stun: int, lethal: int) -> Cue:
    return Cue(on=combatant, kind="heal", text="+" + (amounts(stun, lethal).replace(", ", ", +") or "0 STUN"))


class _Note(Record, tag_field="note"):
    #: Whether it is only for those who know the combatant's values.
    private: ClassVar[bool] = False

    actor: str


class Gained(_Note, tag="gained"):
    condition: str
    amount: int
    until: int | None

    def words(self, name: str, book: Rulebook) -> Text:
        condition = book.condition_words(self.condition, self.amount, self.until)
        return say("{name} gains {condition}.", name=name, condition=condition)


class Lost(_Note, tag="lost"):
    condition: str
    #: It happened while somebody hidden was up, and players are told later.
    withheld: bool = False

    def words(self, name: str, book: Rulebook) -> Text:
        return say("{condition} ends for {name}.", name=name, condition=book.condition_words(self.condition))


class ManaGained(_Note, tag="mana"):
    private = True

    amount: int
    withheld: bool = False

    def words(self, name: str, book: Rulebook) -> Text:
        return say("A new round: {name} regains {amount} mana.", name=name, amount=self.amount)


class Suffered(_Note, tag="suffered"):
    private = True

    cause: str
    stun: int
    lethal: int

    def words(self, name: str, book: Rulebook) -> Text:
        loss = amounts(self.stun, self.lethal)
        return say("{cause}: {name} loses {loss}.", cause=self.cause, name=name, loss=loss or 0)


class Regained(_Note, tag="regained"):
    private = True

    #: Of STUN.
    amount: int
    lethal: int = 0

    def words(self, name: str, book: Rulebook) -> Text:
        if self.lethal:
            return say("{name} regains {amounts}.", name=name, amounts=amounts(self.amount, self.lethal))
        return say("{name} regains {amount} STUN.", name=name, amount=self.amount)


class Resisted(_Note, tag="resisted"):
    condition: str
    cause: str

    def words(self, name: str, book: Rulebook) -> Text:
        condition = book.condition_words(self.condition)
        return say(
            "{cause}: {name} is immune to {condition}.", cause=self.cause, name=name, condition=condition
        )


class Reloaded(_Note, tag="reloaded"):
    private = True

    weapon: str
    amount: int
    thrown: bool = False

    def words(self, name: str, book: Rulebook) -> Text:
        if self.thrown:
            return say("{name} takes up {weapon} again.", name=name, weapon=self.weapon)
        if self.amount == 1:
            return say("{weapon} holds 1 shot.", weapon=self.weapon)
        return say("{weapon} holds {amount} shots.", weapon=self.weapon, amount=self.amount)


class Opened(_Note, tag="opened"):
    def words(self, name: str, book: Rulebook) -> Text:
        return say("{name} opens a door.", name=name)


class Closed(_Note, tag="closed"):
    def words(self, name: str, book: Rulebook) -> Text:
        return say("{name} closes a door.", name=name)


class Defeated(_Note, tag="defeated"):
    def words(self, name: str, book: Rulebook) -> Text:
        return say("{name} is defeated.", name=name)


Note = Gained | Lost | ManaGained | Suffered | Regained | Resisted | Reloaded | Opened | Closed | Defeated


def cue_of(note: Note) -> Cue | None:
    if isinstance(note, Suffered):
        return lost(note.actor, note.stun, note.lethal)
    return regained(note.actor, note.amount, note.lethal) if isinstance(note, Regained) else None
