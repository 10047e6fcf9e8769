"""Turning the cards for a planned attack, and what they do."""

from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.cover import all_causes
from phasekeeper.games.towers.model.attack_sums import ShotSums
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import AttackMade, Flip, Shot
from phasekeeper.games.towers.rules import conditions, wounds
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip

_HEARTS = say("Hearts")


def hits(options: TowersOptions, attack: int, defense: int) -> bool:
    return attack > defense or (attack == defense and options.attack_tie == "attacker")


def counted_hearts(options: TowersOptions, hearts: int) -> int:
    """The LETHAL that a hit deals with this many Hearts."""
    return min(hearts, 1) if options.hearts == "once" else hearts


def _hearts(options: TowersOptions, turned: Flip) -> int:
    only_kept = turned.count < 1 and options.zero_card_hearts == "kept"
    return counted_hearts(options, "".join(turned.kept if only_kept else turned.cards).count("H"))


def _land(play: Play, target: str, shot: ShotSums, made: Shot, hearts: int) -> None:
    extra = hearts * play.state.options.stun_per_heart
    made.damage = [*shot.damage, term(extra, _HEARTS, house=True)] if extra else shot.damage
    made.hit, made.critical, made.stun, made.lethal = True, hearts > 0, max(shot.stun + extra, 0), hearts
    wounds.wound(play, target, made.stun, hearts)
    for name in shot.inflicts:
        conditions.gain(play, target, name)


def resolve_attack(play: Play, plan: AttackPlan) -> AttackMade:
    actor, target, sums, options = plan.actor, plan.target, plan.sums, play.state.options
    attacker, defender = play.state.combatants[actor], play.state.combatants[target]
    secret = attacker.hidden or defender.hidden
    turned = flip(play, actor, sums.cards, (actor, target, None), len(sums.shots), secret)
    shots: list[Shot] = []
    landed = False
    for shot in sums.shots:
        if shots and not landed and options.second_shot == "after-hit":
            break
        if ammo := attacker.ammo.get(shot.weapon):
            attacker.ammo = {**attacker.ammo, shot.weapon: ammo - 1}
            play.spent.append((actor, "shots", 1))
        card = turned.kept[number := len(shots)]
        against = flip(play, target, sums.defense_cards, (actor, target, number), 1, secret)
        attack, defense = VALUES[card] + shot.shift, VALUES[against.kept[0]] + sums.defense_shift
        made = Shot(
            shot.weapon,
            card,
            shot.shifts,
            attack,
            sums.defense_cards,
            against,
            defense,
            False,
            False,
            (),
            0,
            0,
        )
        if hits(options, attack, defense):
            used_up = landed and options.two_gun_hearts == "first-hit"
            _land(play, target, shot, made, 0 if used_up else _hearts(options, turned))
            landed = True
        shots.append(made)
    causes = () if plan.sight.level == "none" else all_causes(play, plan.sight)
    return AttackMade(
        actor, target, sums.weapons, plan.distance, plan.band, plan.cover, causes, sums.cards,
        sums.flips, sums.defense_flips, sums.defense_shifts, turned, shots, defender.defeated,
    )  # fmt: skip
