"""Turning the cards for a planned attack, and what they do."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.maps import cover_json
from phasekeeper.games.towers import conditions, wounds
from phasekeeper.games.towers.attack_plan import AttackPlan, ShotPlan
from phasekeeper.games.towers.flips import VALUES, Flip, keeps_worst
from phasekeeper.games.towers.play import Play
from phasekeeper.geometry.records import Cover


def hits(options: Json, attack: int, defense: int) -> bool:
    return attack > defense or (attack == defense and options["attack_tie"] == "attacker")


def counted_hearts(options: Json, hearts: int) -> int:
    """The LETHAL that a hit deals with this many Hearts."""
    return min(hearts, 1) if options["hearts"] == "once" else hearts


def _hearts(options: Json, flip: Flip) -> int:
    only_kept = keeps_worst(options, flip["count"]) and options["zero_card_hearts"] == "kept"
    return counted_hearts(options, "".join(flip["kept"] if only_kept else flip["cards"]).count("H"))


def damage_terms(options: Json, shot: ShotPlan, hearts: int) -> list[Term]:
    extra = hearts * options["stun_per_heart"]
    return [*shot.damage, term(extra, say("Hearts"), house=True)] if extra else shot.damage


def purpose(actor: str, target: str, shot: int | None = None) -> str:
    """Names a flip, so that an amendment can find its cards again. The attack's own has no `shot`."""
    return f"{actor} {target} {shot}"


def _causes(context: Context, sight: Cover) -> list[Json]:
    """As the GM sees them, whoever gave the command. `tell` cuts them down for players."""
    gm = context if context.is_gm else Context(context.state)
    causes: list[Json] = cover_json(gm, Cover(sight.level, sight.causes))["causes"]
    return causes


def described(context: Context, plan: AttackPlan) -> Json:
    """What a preview and a result both say."""
    weapons = context.state["combatants"][plan.actor]["weapons"]
    return {
        "actor": plan.actor,
        "target": plan.target,
        "weapons": [weapons[shot.weapon]["name"] for shot in plan.shots],
        "distance": plan.distance,
        "band": plan.band,
        "cover": plan.cover,
        "causes": _causes(context, plan.sight) if plan.sight.causes else [],
        "cards": total(plan.flips),
        "flips": plan.flips,
        "defense_flips": plan.defense_flips,
        "defense_shifts": plan.defense_shifts,
    }


def resolve_attack(play: Play, plan: AttackPlan) -> Json:
    actor, target, fight = plan.actor, plan.target, play.fight
    options, attacker = fight["options"], fight["combatants"][actor]
    secret = attacker["hidden"] or fight["combatants"][target]["hidden"]
    result = described(play.context, plan)
    flip = play.dealer.flip(actor, result["cards"], purpose(actor, target), len(plan.shots), secret)
    hearts = _hearts(options, flip)
    defense_cards, defense_shift = total(plan.defense_flips), total(plan.defense_shifts)
    shots: list[Json] = []
    for number, (shot, card) in enumerate(zip(plan.shots, flip["kept"], strict=True)):
        if number and options["second_shot"] == "after-hit" and not shots[0]["hit"]:
            break
        if ammo := attacker["ammo"].get(shot.weapon):
            play.context.put(("combatants", actor, "ammo", shot.weapon), ammo - 1)
        against = play.dealer.flip(target, defense_cards, purpose(actor, target, number), 1, secret)
        attack, defense = VALUES[card] + total(shot.shifts), VALUES[against["kept"][0]] + defense_shift
        hit = hits(options, attack, defense)
        lethal, stun, damage = 0, 0, []
        if hit:
            lethal, damage = hearts, damage_terms(options, shot, hearts)
            stun = max(total(damage), 0)
            wounds.wound(play, target, stun, lethal)
            for name in shot.inflicts:
                conditions.gain(play, target, name)
            if options["two_gun_hearts"] == "first-hit":
                hearts = 0
        shots.append(
            {
                "weapon": shot.weapon,
                "card": card,
                "shifts": shot.shifts,
                "attack": attack,
                "defense_cards": defense_cards,
                "defense_flip": against,
                "defense": defense,
                "hit": hit,
                "critical": lethal > 0,
                "damage": damage,
                "stun": stun,
                "lethal": lethal,
            }
        )
    result.update(flip=flip, shots=shots, defeated=play[target]["defeated"])
    return result
