"""The GM deals damage, as for a trap or a fall."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from phasekeeper.engine.declaring import Count, Id, Items
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.report import Report, report, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.attack_sums import resistance
from phasekeeper.games.towers.model.results import Affected, Result
from phasekeeper.games.towers.model.stats import NO_STAT, StatName
from phasekeeper.games.towers.rules import wounds
from phasekeeper.games.towers.rules.acting import settle
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.power_reports import affected_line
from phasekeeper.games.towers.rules.secrecy import affected_seen


class Dealt(Result, kw_only=True):
    targets: Sequence[Affected]


class Dealing(TowersCommand[Dealt], kw_only=True):
    """So much STUN and LETHAL, to or from several at once."""

    gives_way = True

    targets: Annotated[Sequence[Id], Items(fewest=1, single=True, unique=True)]
    stun: Count = 0
    lethal: Count = 0

    @classmethod
    def fields(cls, play: Play) -> list[Field]:
        options = [option(name, each.name) for name, each in play.state.combatants.items()]
        return [
            field("targets", "choices", say("Who"), options=options, min=1, required=True),
            field("stun", "number", "STUN", min=0),
            field("lethal", "number", "LETHAL", min=0),
        ]

    def affect(self, play: Play, name: str) -> Affected:
        raise NotImplementedError

    def perform(self, play: Play) -> Dealt:
        for name in self.targets:
            play.require_seen(name)
        return Dealt(targets=[self.affect(play, name) for name in self.targets], resumed=settle(play))

    def seen(self, play: Play, result: Dealt) -> Dealt | None:
        return Dealt(targets=seen) if (seen := affected_seen(play, result.targets)) else None

    def affected(self, result: Dealt) -> Sequence[Affected]:
        return result.targets


class Damage(Dealing, kw_only=True):
    names = ("damage", "gm-damage")

    resisted_by: StatName = "ER"

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.is_gm and context.state.combatants and (do := context.free_name(cls)):
            stats = [
                option(NO_STAT, say("Nothing")),
                *(option(name, name) for name in context.pack.resistances),
            ]
            resisted = field("resisted_by", "choice", say("STUN is lessened by"), options=stats, default="ER")
            hint = say("For a trap or a fall.")
            yield offer(
                {"do": do}, say("Deal damage"), "correction", *cls.fields(context), resisted, hint=hint
            )

    def affect(self, play: Play, name: str) -> Affected:
        target, stats = play.state.combatants[name], [*play.pack.usual_stats.by_name(), NO_STAT]
        if self.resisted_by not in stats:
            raise unknown(say("stat"), self.resisted_by, stats)
        armor = play.pack.armor[target.armor] if target.armor else None
        resisted = resistance(self.resisted_by, target.stats, armor, play.effects_on(target))
        terms = [term(self.stun, say("The GM")), *resisted] if self.stun else []
        stun, stood = max(total(terms), 0), not target.defeated
        wounds.wound(play, name, stun, self.lethal)
        return Affected(
            target=name,
            hit=True,
            damage=terms,
            stun=stun,
            lethal=self.lethal,
            defeated=stood and target.defeated,
        )

    def worded(self, play: Play, result: Dealt) -> Report:
        return report(say("The GM deals damage"), *(affected_line(play, each) for each in result.targets))
