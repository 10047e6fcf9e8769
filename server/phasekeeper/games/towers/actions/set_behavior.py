"""Telling the autopilot how to play several combatants at once."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from phasekeeper.engine.declaring import Id, Items, Word
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.towers.model.results import Result
from phasekeeper.games.towers.model.specs import Correction
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.recruiting import apply_spec


class BehaviorSet(Result, kw_only=True):
    targets: Sequence[str]
    behavior: str | None = None
    guards: str | None = None
    by_hand: bool | None = None


def _npcs(play: Play) -> list[str]:
    return [name for name, each in play.state.combatants.items() if each.kind != "pc"]


def _groups(play: Play) -> list[str]:
    return list(dict.fromkeys(each.group for each in play.state.combatants.values() if each.group))


class SetBehavior(TowersCommand[BehaviorSet], kw_only=True):
    names = ("set-behavior", "gm-set-behavior")
    gives_way = True

    #: With neither these nor a `group`, every NPC.
    targets: Annotated[Sequence[Id], Items(single=True, unique=True)] = ()
    group: Id | None = None
    behavior: Word | None = None
    guards: Id | None = None
    by_hand: bool | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if not (context.is_gm and (npcs := _npcs(context)) and (do := context.free_name(cls))):
            return
        behaviors, groups = (
            context.pack.behaviors.items(),
            [option(each, titled(each)) for each in _groups(context)],
        )
        everyone = [option(name, each.name) for name, each in context.state.combatants.items()]
        guarding = [name for name, each in behaviors if each.near_ward is not None]
        kinds = [option(name, each.name, each.text or None) for name, each in behaviors]
        whom = [option(name, context.name(name)) for name in npcs]
        hands = [option(True, say("The GM")), option(False, say("The autopilot"))]
        unchanged = say("Unchanged")
        fields = [
            field("targets", "choices", say("Who"), options=whom, hint=say("Choose nobody for every NPC.")),
            *([field("group", "choice", say("A whole group"), options=groups)] if groups else ()),
            field("behavior", "choice", say("Behavior"), options=kinds, blank=unchanged),
            field("guards", "choice", say("Guards"), options=everyone, only_with={"behavior": guarding}),
            field("by_hand", "choice", say("Played by"), options=hands, blank=unchanged),
        ]
        yield offer({"do": do}, say("How the NPCs play"), "correction", *fields, role="behavior")

    def perform(self, play: Play) -> BehaviorSet:
        if self.group and self.group not in _groups(play):
            raise unknown(say("group"), self.group, _groups(play))
        if (self.behavior, self.guards, self.by_hand) == (None, None, None):
            raise Refusal("invalid", say("Choose a behavior, or who plays them."))
        grouped = [
            name for name, each in play.state.combatants.items() if self.group and each.group == self.group
        ]
        names = list(dict.fromkeys([*self.targets, *grouped])) or _npcs(play)
        for name in names:
            values = Correction(by_hand=self.by_hand)
            if self.behavior:
                values.behavior = self.behavior
            if self.guards and self.guards != name:
                play.require_seen(self.guards)
                values.guards = self.guards
            apply_spec(play, name, play.known(name), values)
        return BehaviorSet(targets=names, behavior=self.behavior, guards=self.guards, by_hand=self.by_hand)

    def seen(self, play: Play, result: BehaviorSet) -> None:
        return None

    def worded(self, play: Play, result: BehaviorSet) -> Report:
        told: list[Text] = []
        if result.behavior:
            told.append(say("Behavior: {name}", name=play.pack.behaviors[result.behavior].name))
        if result.guards:
            told.append(say("Guarding {name}", name=play.name(result.guards)))
        if result.by_hand is not None:
            told.append(say("Played by hand") if result.by_hand else say("Played by the autopilot"))
        title = say("How to play {names}", names=play.names(result.targets))
        return report(title, *(line(each, "gm") for each in told))
