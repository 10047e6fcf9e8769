"""`rest`: the GM heals PCs between fights. Nothing else does."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.command import C, Command
from phasekeeper.engine.declaring import Id, Items
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.shared.blind.showing import entries_seen


class Rested(Record):
    #: By PC, what the rest changed.
    healed: dict[str, Text]


class Resting(Command[C, Rested], kw_only=True):
    names = ("rest",)

    #: By default, all who can.
    actors: Annotated[list[Id], Items(1, limits.COMBATANTS, single=True, unique=True)] | None = None

    @classmethod
    def cures(cls, context: C, actor: str) -> list[Text]:
        """What a rest would change for this PC. Nothing while they are fighting."""
        raise NotImplementedError

    def heal(self, context: C, actor: str) -> None:
        raise NotImplementedError

    @classmethod
    def _healable(cls, context: C) -> dict[str, Text]:
        pcs = [name for name, each in context.state.combatants.items() if each.kind == "pc"]
        return {name: listed(cures) for name in pcs if (cures := cls.cures(context, name))}

    @classmethod
    def offers(cls, context: C) -> Iterator[Offer]:
        if context.is_gm and (healable := cls._healable(context)):
            options = [option(name, context.name(name), cures) for name, cures in healable.items()]
            who = field(
                "actors",
                "choices",
                say("Who rests"),
                options=options,
                default=list(healable),
                required=True,
                min=1,
            )
            hint = say("Heals {names} in full.", names=context.names(healable))
            yield offer({"do": "rest"}, say("Rest"), "aside", who, hint=hint, house=True)

    def run(self, context: C) -> Rested:
        context.require_running()
        healable = self._healable(context)
        for actor in self.actors or ():
            context.require_seen(actor)
        if not healable or not healable.keys() >= set(self.actors or ()):
            raise Refusal("not-allowed", say("Only a PC who is hurt, and isn't fighting, can rest."))
        healed = {actor: healable[actor] for actor in self.actors or healable}
        for actor in healed:
            self.heal(context, actor)
        return Rested(healed)

    def tell(self, context: C, result: Rested) -> Rested | None:
        return Rested(healed) if (healed := entries_seen(context, result.healed)) else None

    def report(self, context: C, result: Rested) -> Report:
        lines = [
            line(say("{name}: {changes}", name=context.name(name), changes=changes), "note")
            for name, changes in result.healed.items()
        ]
        return report(say("A rest (house)"), *lines)


def cures_of(out: bool, *tracks: tuple[Text, int]) -> list[Text]:
    cures: list[Text] = [
        say("{what} {before} → 0", what=what, before=count) for what, count in tracks if count
    ]
    return [*cures, say("no longer out")] if out else cures
