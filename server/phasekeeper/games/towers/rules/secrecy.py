"""The shared parts of a result as a player may know them, built from the fields allowed."""

from collections.abc import Sequence
from typing import TypeVar

from phasekeeper.games.shared.cover import public_causes
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.towers.model.notes import Lost, ManaGained, Note
from phasekeeper.games.towers.model.results import (
    Acted,
    Affected,
    AttackMade,
    Deed,
    Defense,
    Entered,
    InitiativeFlip,
    Overruled,
    PowerUsed,
    Reacted,
    Result,
    Scheduled,
    TieFlip,
)
from phasekeeper.games.towers.rules.context import Play

S = TypeVar("S", bound=Scheduled)


def attack_seen(play: Play, attack: AttackMade | None) -> AttackMade | None:
    if attack is None or not (play.sees(attack.actor) and play.sees(attack.target)):
        return None
    return AttackMade(
        attack.actor, attack.target, attack.weapons, attack.distance, attack.band, attack.cover,
        public_causes(attack.causes), attack.cards, attack.flips, attack.defense_flips, attack.defense_shifts,
        attack.flip, attack.shots, attack.defeated, attack.thrown,
    )  # fmt: skip


def _defense_seen(defense: Defense) -> Defense:
    return Defense(
        defense.cover, public_causes(defense.causes), defense.attack, defense.shifts,
        defense.flips, defense.flip, defense.defense, defense.defense_shifts,
    )  # fmt: skip


def affected_seen(play: Play, targets: Sequence[Affected]) -> list[Affected]:
    return [
        Affected(
            target=each.target, hit=each.hit, immune=each.immune, defense=each.defense and _defense_seen(each.defense),
            damage=each.damage, stun=each.stun, lethal=each.lethal, heart_causes=each.heart_causes,
            healed=each.healed if knows_values(play, each.target) else None,
            gained=each.gained, ended=each.ended, pushed=each.pushed, marked=each.marked, defeated=each.defeated,
        )
        for each in targets
        if play.sees(each.target)
    ]  # fmt: skip


def power_seen(play: Play, power: PowerUsed | None) -> PowerUsed | None:
    """An area is plain to see, whoever hides in it."""
    targets = affected_seen(play, power.targets) if power else []
    if power is None or not (targets or power.at):
        return None
    left_out = [name for name in power.left_out or () if play.sees(name)] or None
    return PowerUsed(
        targets=targets,
        at=power.at,
        area=power.area,
        flips=power.flips,
        flip=power.flip,
        left_out=left_out,
        elevation=power.elevation,
    )


def reactions_seen(play: Play, reactions: Sequence[Reacted]) -> list[Reacted]:
    return [
        Reacted(
            actor=each.actor, reaction=each.reaction, label=each.label, other=each.other,
            attack=attack_seen(play, each.attack),
            affected=next(iter(affected_seen(play, [each.affected] if each.affected else [])), None),
            halted=each.halted, stepped=each.stepped, temporary=each.temporary,
            mana=each.mana, fate_cards=each.fate_cards, refunded=each.refunded,
        )
        for each in reactions
        if play.sees(each.actor) and (each.other is None or play.sees(each.other))
    ]  # fmt: skip


def overruled_seen(result: Result) -> list[Overruled] | None:
    return [Overruled(each.code) for each in result.overruled or ()] or None


def action_seen(play: Play, acted: Acted) -> Acted | None:
    if not play.sees(acted.actor):
        return None
    struck = [attack for each in acted.opportunity_attacks or () if (attack := attack_seen(play, each))]
    return Acted(
        actor=acted.actor, action=acted.action, label=acted.label, text=acted.text, weapon=acted.weapon,
        phase=acted.phase, cost=acted.cost, costs=acted.costs, next=acted.next, mana=acted.mana,
        start=acted.start, moved=acted.moved, path=acted.path, elevation=acted.elevation,
        paused=acted.paused, fell=acted.fell,
        amends=acted.amends, amended=acted.amended, power=power_seen(play, acted.power),
        mana_paid=acted.mana_paid, fate_cards=acted.fate_cards, called_on=acted.called_on,
        stopped_by=acted.stopped_by if play.sees(acted.stopped_by) else None,
        attack=attack_seen(play, acted.attack),
        opportunity_attacks=struck or None,
        provokes=acted.provokes and [name for name in acted.provokes if play.sees(name)],
        lost=acted.lost if acted.lost and play.sees(acted.lost.target) else None,
        overruled=overruled_seen(acted),
    )  # fmt: skip


def answer_seen(play: Play, deed: Deed) -> Deed | None:
    if not play.sees(deed.actor):
        return None
    attack, overruled = attack_seen(play, deed.attack), overruled_seen(deed)
    return Deed(
        actor=deed.actor,
        attack=attack,
        power=power_seen(play, deed.power) if deed.resumed and play.sees(deed.resumed.actor) else None,
        reaction=deed.reaction,
        moved=deed.moved,
        amends=deed.amends,
        amended=deed.amended,
        overruled=overruled,
    )


def with_schedule_seen(play: Play, result: Scheduled, told: S) -> S:
    """Fills in `told`."""

    def seen(names: Sequence[str]) -> list[str]:
        return [name for name in names if play.sees(name)]

    flips = [each for each in result.initiative or () if seen(each.actors)]
    ties = [each for each in result.ties or () if seen(each.actors) and not each.secret]
    told.initiative = [
        InitiativeFlip(seen(each.actors), each.flip, each.flips, each.bonus, each.initiative)
        for each in flips
    ] or None
    told.ties = [TieFlip(seen(each.actors), each.flip) for each in ties] or None
    told.phases = {name: phase for name, phase in (result.phases or {}).items() if play.sees(name)} or None
    return told


def entry_seen(play: Play, result: Entered) -> Entered | None:
    return with_schedule_seen(play, result, Entered(actor=result.actor)) if play.sees(result.actor) else None


def notes_seen(play: Play, notes: Sequence[Note]) -> list[Note]:
    return [
        note
        for note in notes
        if not (isinstance(note, Lost | ManaGained) and note.withheld)
        and (knows_values(play, note.actor) if note.private else play.sees(note.actor))
    ]
