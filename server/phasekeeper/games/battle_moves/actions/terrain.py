"""`terrain`: the MC opens a round of cat and mouse or of the chase."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine.declaring import Items
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import listed, say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED, Feature
from phasekeeper.games.battle_moves.model.results import BattleResult
from phasekeeper.games.battle_moves.model.state import MovesContext, Terrain
from phasekeeper.games.battle_moves.rules.battle import Battle, named_battle
from phasekeeper.games.battle_moves.rules.commands import (
    DESCRIPTION_FIELD,
    BattleCommand,
    Description,
    options_from,
)
from phasekeeper.games.battle_moves.rules.narration import spoken
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen


class Described(BattleResult):
    round: int
    features: list[Feature]
    description: str | None


class DescribeTerrain(BattleCommand[Described], kw_only=True):
    names = ("terrain",)

    features: Annotated[list[Feature], Items(1, single=True, unique=True)]
    description: Description | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        if battle.state.stage == "terrain":
            options = options_from(words.FEATURES)
            features = field("features", "choices", say("Features"), options=options, min=1, required=True)
            yield offer({"do": "terrain"}, say("Describe the terrain"), "flow", features, DESCRIPTION_FIELD)

    def run(self, context: MovesContext) -> Described:
        battle = named_battle(context, self.battle)
        battle.require_move(*ROLLED)
        battle.require_stage("terrain", "choosing")
        battle.state.terrain, battle.state.stage = Terrain(self.features, self.description), "choosing"
        return Described(
            **battle.summary(), round=battle.state.round, features=self.features, description=self.description
        )

    def tell_own(self, context: MovesContext, result: Described) -> Described:
        seen = summary_seen(context, result)
        return Described(**seen, round=result.round, features=result.features, description=result.description)

    def report_own(self, context: MovesContext, result: Described) -> Report:
        features = line(listed([words.FEATURES[feature] for feature in result.features]))
        return report(
            say("Round {round}: the terrain", round=result.round), features, *spoken(result.description)
        )
