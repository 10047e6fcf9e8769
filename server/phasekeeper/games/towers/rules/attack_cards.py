"""Turning the cards for a planned attack, and what they do."""

from collections.abc import Sequence

from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.cover import all_causes
from phasekeeper.games.towers.model.attack_sums import HeartRule, ShotSums
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import AttackMade, Flip, Shot
from phasekeeper.games.towers.rules import conditions, triggers, wounds
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip

_HEARTS = say("Hearts")


def wins_ties(options: TowersOptions) -> bool:
    """Whether the attacker does."""
    return options.attack_tie == "attacker"


def beats(options: TowersOptions, attack: int, defense: int) -> bool:
    return attack > defense or (attack == defense and wins_ties(options))


def counted_hearts(options: TowersOptions, hearts: int, rule: HeartRule | None) -> int:
    """The LETHAL that a hit deals with this many Hearts."""
    usual = min(hearts, 1) if options.hearts == "once" else hearts
    if rule is None or not hearts:
        return usual
    return max(usual + hearts // 2 * rule.pairs + rule.extra, 0) if rule.count else 0


def hearts_in(options: TowersOptions, turned: Flip, rule: HeartRule | None) -> int:
    only_kept = turned.count < 1 and options.zero_card_hearts == "kept"
    return counted_hearts(options, "".join(turned.kept if only_kept else turned.cards).count("H"), rule)


def damage_terms(shot: ShotSums, for_hearts: int) -> Sequence[Term]:
    return [*shot.damage, term(for_hearts, _HEARTS, house=True)] if for_hearts else shot.damage


def _shrugged_off(play: Play, plan: AttackPlan, shot: ShotSums, card: str) -> Shot:
    unturned = Flip(play.state.deck_of(plan.target), 0, (), ())
    value = VALUES[card] + shot.shift
    return Shot(shot.weapon, card, shot.shifts, value, 0, unturned, 0, False, False, (), 0, 0, shot.immunity)


def resolve_attack(play: Play, plan: AttackPlan, reaction: str = "") -> AttackMade | None:
    """Gives an account of it, unless nobody is there to read one."""
    actor, target, sums, state = plan.actor, plan.target, plan.sums, play.state
    attacker, defender, options = state.combatants[actor], state.combatants[target], state.options
    secret = attacker.hidden or defender.hidden
    had = play.pack.reactive and defender.left
    turned = flip(play, actor, sums.cards, (actor, target, None, reaction), len(sums.shots), secret)
    shots: list[Shot] = []
    dealt: tuple[int, int] | None = None
    for shot in sums.shots:
        if (number := shot.number) and not dealt and options.second_shot == "after-hit":
            break
        if shot.uses_ammo and (ammo := attacker.ammo.get(shot.weapon)):
            attacker.ammo = left = {**attacker.ammo}
            left[shot.weapon] = ammo - 1
            play.spent.append((actor, "shots", 1))
        if shot.immunity:
            shots.append(_shrugged_off(play, plan, shot, turned.kept[number]))
            continue
        against = flip(play, target, sums.defense_cards, (actor, target, number, reaction), 1, secret)
        card, hearts, stun = turned.kept[number], 0, 0
        attack, defense = VALUES[card] + shot.shift, VALUES[against.kept[0]] + sums.defense_shift
        if hit := beats(options, attack, defense):
            hearts = (
                0
                if dealt and options.two_gun_hearts == "first-hit"
                else hearts_in(options, turned, shot.hearts)
            )
            if (stun := shot.stun + hearts * options.stun_per_heart) < 0:
                stun = 0
            dealt = (dealt[0] + stun, dealt[1] + hearts) if dealt else (stun, hearts)
            wounds.wound(play, target, stun, hearts)
            for name in shot.inflicts:
                conditions.gain(play, target, name)
        if play.is_read:
            damage = damage_terms(shot, hearts * options.stun_per_heart) if hit else ()
            shots.append(
                Shot(
                    shot.weapon, card, shot.shifts, attack, sums.defense_cards, against, defense,
                    hit, hearts > 0, damage, stun, hearts, None, shot.hearts.causes if shot.hearts and hearts else (),
                )
            )  # fmt: skip
    if had and not all(shot.immunity for shot in sums.shots):
        triggers.after_blow(play, triggers.about(actor, target), plan.action, plan.weapon, had, dealt)
    if not play.is_read:
        return None
    return AttackMade(
        actor, target, sums.weapons, plan.distance, plan.band, plan.cover, all_causes(play, plan.sight),
        sums.cards, sums.flips, sums.defense_flips, sums.defense_shifts, turned, shots, defender.defeated,
        plan.thrown,
    )  # fmt: skip
