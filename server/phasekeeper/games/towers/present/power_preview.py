"""What a power would do to each target that the viewer knows of."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from phasekeeper.engine.declaring import Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Block, Line, line, summed
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.shared.cover import causes_seen, cover_words
from phasekeeper.games.towers.analysis.odds import Odds, odds_against
from phasekeeper.games.towers.model.notes import amounts
from phasekeeper.games.towers.rules.attack_reports import damage_sum, spaces
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import cards_turned
from phasekeeper.games.towers.rules.power_plan import PowerPlan, TargetPlan
from phasekeeper.games.towers.rules.pushing import push_path


class TargetPreview(Record, kw_only=True):
    target: str
    ally: bool
    cover: str
    immune: bool = False
    #: An ally whom an area would harm.
    endangered: bool = False
    defense_cards: int | None = None
    odds: Odds | None = None
    #: If it were hit, with everyone else where they stand now.
    pushed: Sequence[Square] = ()


class PowerPreview(Record, kw_only=True):
    targets: list[TargetPreview]
    area: Sequence[Square] | None = None
    cards: int | None = None
    #: It would harm allies.
    warning: Text | None = None


def _outcomes(play: Play, plan: PowerPlan, each: TargetPlan, shown: TargetPreview) -> list[Text]:
    power, shot, book = plan.entry, each.sums.shots[0], play.pack
    if shot.immunity:
        return [say("immune ({cause})", cause=shot.immunity)]
    has = play.state.combatants[each.target].conditions
    parts: tuple[tuple[object, Text], ...] = (
        (each.cover == "soft", say("soft cover")),
        (each.cover == "hard", say("hard cover")),
        (power.damage is not None, f"{max(shot.stun, 0)} STUN"),
        (power.heals, say("regains up to {amounts}", amounts=amounts(power.heal, power.heal_lethal))),
        *((True, say("gains {condition}", condition=book.condition_words(name))) for name in power.inflict),
        *((name in has, say("{condition} ends", condition=book.condition_words(name))) for name in power.end),
        (shown.pushed, say("is pushed {spaces}", spaces=spaces(len(shown.pushed)))),
        (power.mark, say("is marked")),
    )
    return [words for applies, words in parts if applies] or [say("is affected")]


def _target_line(play: Play, plan: PowerPlan, each: TargetPlan, shown: TargetPreview) -> Line:
    sums, shot, details = each.sums, each.sums.shots[0], list[Block]()
    if shown.defense_cards is not None:
        details += (line(cause, "note") for cause in cover_words(causes_seen(play, each.sight)))
        details += [summed(say("Attack shift"), shot.shifts)] if shot.shifts else []
        details.append(summed(say("Defense cards"), sums.defense_flips))
        details += [summed(say("Defense shift"), sums.defense_shifts)] if sums.defense_shifts else []
    if plan.entry.damage is not None and not shot.immunity:
        details.append(damage_sum(shot.damage, say("STUN on a hit")))
    words = say(
        "{name}: {outcome}.", name=play.name(each.target), outcome=listed(_outcomes(play, plan, each, shown))
    )
    told: Line = {**line(words), "about": each.target}
    return {**told, "details": details} if details else told


def _missed_by_height(play: Play, plan: PowerPlan) -> list[str]:
    """Those whom the map shows inside the area, and whom it would catch if they were level with it."""
    origin, at, power = plan.origin, plan.at, plan.entry
    if not (origin and at and power.area):
        return []
    (area,), diagonals = power.area.shapes, play.state.options.diagonals
    return [
        name
        for name in play.seen()
        if (there := body_of(play.state.combatants[name]))
        and there.elevation != origin.elevation
        and not play.map.caught(area, origin, at, diagonals, there)
        and play.map.caught(area, origin, at, diagonals, replace(there, elevation=origin.elevation))
    ]


def power_preview(play: Play, plan: PowerPlan) -> tuple[PowerPreview, list[Block]]:
    state, power, actor = play.state, plan.entry, plan.casting.actor
    found = PowerPreview(targets=[], area=plan.area, cards=plan.sums.cards if power.attack else None)
    blocks: list[Block] = [summed(say("Attack cards"), plan.sums.flips)] if power.attack else []
    earlier: dict[str, tuple[int, ...]] = defaultdict(tuple)
    harmful = power.harms or (power.inflict and power.affects == "all" and not power.heals)
    for each in (each for each in plan.targets if play.sees(each.target)):
        name, deck, immune = each.target, state.deck_of(each.target), bool(each.sums.shots[0].immunity)
        ally = state.combatants[name].side == state.combatants[actor].side
        shown = TargetPreview(target=name, ally=ally, cover=each.cover, immune=immune)
        shown.endangered = bool(plan.area and harmful and ally and not immune)
        if power.attack and not immune:
            shown.defense_cards = each.sums.defense_cards
            shown.odds = odds_against(
                play, actor, name, plan.sums.cards, each.sums, earlier[deck], power.damage is not None
            )
            earlier[deck] += (cards_turned(state.options, each.sums.defense_cards),)
        if power.push and plan.origin and state.combatants[name].at and not immune:
            shown.pushed = push_path(play, name, plan.origin, power.push, openly=not play.is_gm)
        found.targets.append(shown)
        blocks.append(_target_line(play, plan, each, shown))
    if missed := _missed_by_height(play, plan):
        words = say("Too far above or below it: {names}.", names=play.names(missed))
        blocks.append(line(words, "note"))
        if power.area and power.area.burst is not None:
            blocks.append(line(say("Aim at elevation, under More, raises or lowers it."), "note"))
    if allies := [each.target for each in found.targets if each.endangered]:
        found.warning = say("This catches allies: {names}.", names=play.names(allies))
    return found, blocks
