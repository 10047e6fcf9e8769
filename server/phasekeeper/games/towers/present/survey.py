"""`survey`: what someone could do from where it stands."""

from contextlib import suppress

from msgspec.structs import replace

from phasekeeper.engine import limits
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Id, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.shared.cover import causes_seen, cover_between, lines_of
from phasekeeper.games.shared.measuring import Measured
from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.analysis.odds import Odds, odds_seen
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.present.charges import legal_squares
from phasekeeper.games.towers.rules.attack_plan import Aim, increment, plan_attack, weapon_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.hidden_time import as_known
from phasekeeper.games.towers.rules.movement import allowance, body, enemies_seen, mover_for
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Point
from phasekeeper.geometry.rings import ring_round


class WeaponOutlook(Record):
    band: int | None
    cards: int
    defense_cards: int
    odds: Odds | None = None


class TargetOutlook(Measured):
    #: Those that can attack it.
    weapons: dict[str, WeaponOutlook]


class Surveyed(Record):
    #: By move, the squares that it can stop on.
    reach: dict[str, list[Square]]
    #: By gun, how far each range band reaches, and the line to draw round it.
    bands: dict[str, list[int]]
    rings: dict[str, list[list[Point]]]
    #: By target, the squares of a melee charge.
    charges: dict[str, list[Square]]
    targets: dict[str, TargetOutlook]


def _target(play: Play, actor: str, target: str) -> TargetOutlook:
    me, there = play.state.combatants[actor], body(play.state.combatants[target])
    distance = play.map.distance(body(me), there, play.state.options.diagonals)
    weapons, sight = {}, None
    for name, weapon in me.weapons.items():
        if weapon.increment is not None or weapon.thrown or distance <= weapon.reach:
            with suppress(Refusal):
                throw = bool(weapon.thrown) and distance > weapon.reach
                plan = plan_attack(play, Aim(actor, target, name, throw=throw), ("attack",), Ruling())
                weapons[name] = WeaponOutlook(
                    plan.band, plan.sums.cards, plan.sums.defense_cards, odds_seen(play, plan)
                )
                sight = plan.sight
    sight = sight or cover_between(play, actor, target)
    return TargetOutlook(distance, sight.level, causes_seen(play, sight), lines_of(sight), weapons)


def _bands(play: Play, me: Combatant) -> dict[str, list[int]]:
    found = {}
    for name, held in me.weapons.items():
        if (weapon := weapon_of(play, me, name, bool(held.thrown))).increment is not None:
            effects = play.effects_on(me, ("attack",), weapon)
            step = increment(weapon, effects)
            found[name] = [max(band - effects.band, 0) * step for band in range(1, play.pack.last_band + 1)]
    return found


class Survey(Command[Play, Surveyed], kw_only=True):
    names = ("survey",)
    who = "actor"
    kind = "query"

    actor: Id
    open_doors: bool | None = None

    def run(self, context: Play) -> Surveyed:
        play, actor = as_known(context), self.actor
        me, reach = play.known(actor), {}
        mover = mover_for(play, actor, opens_doors=self.open_doors)
        for do in play.pack.of_kind("move"):
            limit = allowance(me, play.pack.actions[do], Move(do=do, actor=actor).effects(play))
            reach[do] = [
                at for at in play.map.reach(mover, min(limit, limits.SPACES_SURVEYED)) if at != me.at
            ]
        targets, charger = enemies_seen(play, actor), replace(mover, opens_doors=False)
        charges: dict[str, list[Square]] = {}
        for do, weapon in zip(play.pack.of_kind("charge")[:1], me.melee_weapons, strict=False):
            for target in targets:
                charge = Charge(do=do, actor=actor, target=target, weapon=weapon)
                if stops := legal_squares(play, charge, charger, cleared=bool(charges)):
                    charges[target] = stops
        bands = _bands(play, me)
        rings = {
            gun: [
                ring_round(play.map.grid, mover.body, each, mover.diagonals) if each else []
                for each in distances
            ]
            for gun, distances in bands.items()
        }
        return Surveyed(reach, bands, rings, charges, {each: _target(play, actor, each) for each in targets})
