"""Turning the cards for a planned attack, and what they do."""

from collections.abc import Sequence

from phasekeeper.engine.report import Term, term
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


def wins_ties(options: TowersOptions) -> bool:
    """Whether the attacker does."""
    return options.attack_tie == "attacker"


def counted_hearts(options: TowersOptions, hearts: int) -> int:
    """The LETHAL that a hit deals with this many Hearts."""
    return min(hearts, 1) if options.hearts == "once" else hearts


def _hearts(options: TowersOptions, turned: Flip) -> int:
    only_kept = turned.count < 1 and options.zero_card_hearts == "kept"
    return counted_hearts(options, "".join(turned.kept if only_kept else turned.cards).count("H"))


def _damage(shot: ShotSums, for_hearts: int) -> Sequence[Term]:
    return [*shot.damage, term(for_hearts, _HEARTS, house=True)] if for_hearts else shot.damage


def resolve_attack(play: Play, plan: AttackPlan) -> AttackMade | None:
    """Gives an account of it, unless nobody is there to read one."""
    actor, target, sums, state = plan.actor, plan.target, plan.sums, play.state
    attacker, defender, options = state.combatants[actor], state.combatants[target], state.options
    secret = attacker.hidden or defender.hidden
    turned = flip(play, actor, sums.cards, (actor, target, None), len(sums.shots), secret)
    shots: list[Shot] = []
    landed = False
    for number, shot in enumerate(sums.shots):
        if number and not landed and options.second_shot == "after-hit":
            break
        if ammo := attacker.ammo.get(shot.weapon):
            attacker.ammo = {**attacker.ammo, shot.weapon: ammo - 1}
            play.spent.append((actor, "shots", 1))
        against = flip(play, target, sums.defense_cards, (actor, target, number), 1, secret)
        card, hearts, stun = turned.kept[number], 0, 0
        attack, defense = VALUES[card] + shot.shift, VALUES[against.kept[0]] + sums.defense_shift
        if hit := attack > defense or (attack == defense and wins_ties(options)):
            hearts = 0 if landed and options.two_gun_hearts == "first-hit" else _hearts(options, turned)
            stun, landed = max(shot.stun + hearts * options.stun_per_heart, 0), True
            wounds.wound(play, target, stun, hearts)
            for name in shot.inflicts:
                conditions.gain(play, target, name)
        if play.is_read:
            damage = _damage(shot, hearts * options.stun_per_heart) if hit else ()
            shots.append(
                Shot(
                    shot.weapon, card, shot.shifts, attack, sums.defense_cards, against, defense,
                    hit, hearts > 0, damage, stun, hearts,
                )
            )  # fmt: skip
    if not play.is_read:
        return None
    return AttackMade(
        actor, target, sums.weapons, plan.distance, plan.band, plan.cover, all_causes(play, plan.sight),
        sums.cards, sums.flips, sums.defense_flips, sums.defense_shifts, turned, shots, defender.defeated,
    )  # fmt: skip
