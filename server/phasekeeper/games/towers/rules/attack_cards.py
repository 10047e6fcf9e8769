"""Turning the cards for a planned attack, and what they do."""

from collections.abc import Sequence

from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.cover import all_causes
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import AttackMade, Shot
from phasekeeper.games.towers.rules import conditions, wounds
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip, keeps_worst

_HEARTS = say("Hearts")


def hits(options: TowersOptions, attack: int, defense: int) -> bool:
    return attack > defense or (attack == defense and options.attack_tie == "attacker")


def counted_hearts(options: TowersOptions, hearts: int) -> int:
    """The LETHAL that a hit deals with this many Hearts."""
    return min(hearts, 1) if options.hearts == "once" else hearts


def resolve_attack(play: Play, plan: AttackPlan) -> AttackMade:
    actor, target, sums, options = plan.actor, plan.target, plan.sums, play.state.options
    attacker, defender = play.state.combatants[actor], play.state.combatants[target]
    secret = attacker.hidden or defender.hidden
    turned = flip(play, actor, sums.cards, (actor, target, None), len(sums.shots), secret)
    only_kept = options.zero_card_hearts == "kept" and keeps_worst(options, sums.cards)
    hearts = counted_hearts(options, "".join(turned.kept if only_kept else turned.cards).count("H"))
    shots: list[Shot] = []
    for number, shot in enumerate(sums.shots):
        if number and options.second_shot == "after-hit" and not shots[0].hit:
            break
        if ammo := attacker.ammo.get(shot.weapon):
            attacker.ammo = {**attacker.ammo, shot.weapon: ammo - 1}
            play.spent.append((actor, "shots", 1))
        card, against = (
            turned.kept[number],
            flip(play, target, sums.defense_cards, (actor, target, number), 1, secret),
        )
        attack, defense = VALUES[card] + shot.shift, VALUES[against.kept[0]] + sums.defense_shift
        lethal = stun = 0
        damage: Sequence[Term] = ()
        if hit := hits(options, attack, defense):
            extra = hearts * options.stun_per_heart
            damage = [*shot.damage, term(extra, _HEARTS, house=True)] if extra else shot.damage
            lethal, stun = hearts, max(shot.stun + extra, 0)
            wounds.wound(play, target, stun, lethal)
            for name in shot.inflicts:
                conditions.gain(play, target, name)
            if options.two_gun_hearts == "first-hit":
                hearts = 0
        shots.append(
            Shot(
                shot.weapon, card, shot.shifts, attack, sums.defense_cards, against, defense,
                hit, lethal > 0, damage, stun, lethal,
            )
        )  # fmt: skip
    causes = all_causes(play, plan.sight) if plan.sight.causes else ()
    return AttackMade(
        actor, target, sums.weapons, plan.distance, plan.band, plan.cover, causes, sums.cards,
        sums.flips, sums.defense_flips, sums.defense_shifts, turned, shots, defender.defeated,
    )  # fmt: skip
