"""The shared parts of a result in words. Only the result is read, so a player's report can't say more than it."""

from collections import Counter
from collections.abc import Sequence

from phasekeeper.engine.report import Block, Report, Term, line, report, summed, term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.towers.model.notes import Defeated, ManaGained, Note, cue_of
from phasekeeper.games.towers.model.results import Acted, Affected, Deed, Result, Scheduled
from phasekeeper.games.towers.rules.attack_reports import attack_blocks, card_blocks, spaces
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES
from phasekeeper.games.towers.rules.mana import points_words
from phasekeeper.games.towers.rules.power_reports import (
    is_told_by,
    power_blocks,
    price_lines,
    reaction_blocks,
    reaction_title,
)
from phasekeeper.geometry.records import Cell


def cost_block(cost: int, costs: Sequence[Term]) -> list[Block]:
    """Spelt out only when there is more to it than the book's figure."""
    return [summed(say("Phases"), costs, cost)] if len(costs) > 1 or "house" in costs[0] else []


def rough_lines(play: Play, actor: str, path: Sequence[Cell]) -> list[Block]:
    """Why a move that keeps its height costs more than its steps."""
    mover = play.state.combatants.get(actor)
    if not (mover and play.map.layout.rough and (walker := body_of(mover))):
        return []
    layout = play.map.layout
    tolls = Counter(layout.rough.toll(layout.grid.under(walker.moved_to(at)), walker) for at in path)
    return [
        line(
            say("Steps onto rough ground, at {toll} times the cost: {count}.", toll=toll, count=count), "note"
        )
        for toll, count in sorted(tolls.items())
        if toll > 1
    ]


def _schedule(play: Play, result: Scheduled) -> list[Block]:
    found: list[Block] = []
    for each in result.initiative or ():
        card = each.flip.kept[0]
        sums = [summed(say("Initiative"), [term(VALUES[card], card), term(each.bonus, "N")])]
        if len(each.flips) > 1:
            sums.insert(0, summed(say("Cards"), each.flips))
        found += card_blocks(play.names(each.actors), each.flip, sums)
    for tie in result.ties or ():
        found += card_blocks(say("{names}, to break a tie", names=play.names(tie.actors)), tie.flip, [])
    for name, phase in sorted((result.phases or {}).items(), key=lambda item: item[1]):
        found.append(line(say("{name} acts on phase {phase}.", name=play.name(name), phase=phase)))
    return found


def action_report(play: Play, acted: Acted) -> Report:
    name, found = play.name(acted.actor), list[Block]()
    if acted.text:
        found.append(line(acted.text, "speech"))
    if acted.called_on:
        found.append(line(say("Calls on {traits}.", traits=", ".join(acted.called_on))))
    found += price_lines(acted.mana, acted.fate_cards)
    if acted.mana_paid and acted.mana_paid.keys() != {"any"}:
        found.append(line(say("Paid with {points}.", points=points_words(acted.mana_paid)), "note"))
    if acted.path:
        x, y = acted.path[-1]
        found.append(line(say("Moves {spaces}, to [{x}, {y}].", spaces=spaces(acted.moved or 0), x=x, y=y)))
        if acted.elevation is None:
            found += rough_lines(play, acted.actor, acted.path)
    if acted.elevation is not None:
        words = say(
            "Ends at elevation {elevation}. Climbing costs as distance does (house rule).",
            elevation=acted.elevation,
        )
        found.append(line(words, "note"))
    if acted.stopped_by:
        found.append(line(say("The move stops short at {name}.", name=play.name(acted.stopped_by)), "gm"))
    for attack in acted.opportunity_attacks or ():
        found.append(line(say("{name} makes an opportunity attack.", name=play.name(attack.actor)), "note"))
        found += attack_blocks(play, attack)
    if acted.paused:
        names = play.names(acted.provokes or ())
        words = (
            say("That provokes {names} (house rule).", names=names) if names else say("Waiting for the GM.")
        )
        found.append(line(words, "note"))
    title = say("{name}: {action}", name=name, action=acted.label)
    if acted.attack:
        title = say(
            "{name}: {action} at {target}",
            name=name,
            action=acted.label,
            target=play.name(acted.attack.target),
        )
        found += attack_blocks(play, acted.attack)
    if acted.power:
        found += power_blocks(play, acted.actor, acted.power, play.pack.actions[acted.action].heals)
    if acted.lost:
        found.append(line(say("The attack is lost. {reason}", reason=acted.lost.reason), "miss"))
    return report(title, *found, actor=acted.actor)


def _timing(result: Result) -> list[Block]:
    if not isinstance(result, Acted) or result.next is None:
        return []
    cost = say("1 phase") if result.cost == 1 else say("{count} phases", count=result.cost)
    words = say("{cost}: next up on phase {next}.", cost=cost, next=result.next)
    return [*cost_block(result.cost, result.costs), line(words, "note")]


def _with_lines(result: Result) -> list[Affected]:
    """The targets of its powers and reactions."""
    powers = [each.power for each in (result, result.resumed) if isinstance(each, Deed) and each.power]
    reached = [each.affected for each in result.reactions or () if each.affected]
    return [*(target for power in powers for target in power.targets), *reached]


def _is_beside_the_point(play: Play, note: Note) -> bool:
    """The fallen regain mana too, in case they get back up, but a line each round would only clutter the log."""
    whose = play.state.combatants.get(note.actor)
    return isinstance(note, ManaGained) and whose is not None and whose.defeated


def whole_report(
    play: Play, result: Result, own: Report | None, affected: Sequence[Affected]
) -> Report | None:
    """A command's `own` report, with all that came of it. That has a line for each of `affected`."""
    blocks = _schedule(play, result) if isinstance(result, Scheduled) else []
    reacted, affected = list(result.reactions or ()), [*affected, *_with_lines(result)]
    if reacted and own and own["title"] == reaction_title(play, reacted[0]):
        blocks += reaction_blocks(play, reacted.pop(0))
    if result.resumed:
        resumed = action_report(play, result.resumed)
        blocks += [line(resumed["title"]), *resumed["blocks"]] if own else []
        own = own or resumed
    for each in reacted:
        blocks += [line(reaction_title(play, each)), *reaction_blocks(play, each)]
    for refusal in result.overruled or ():
        blocks.append(line(say("Overruled by the GM: {reason}", reason=refusal.reason or refusal.code), "gm"))
    for note in result.notes or ():
        if is_told_by(note, affected) or _is_beside_the_point(play, note):
            continue
        blocks.append(
            line(
                note.words(play.name(note.actor), play.pack),
                "hit" if isinstance(note, Defeated) else "note",
                cue_of(note),
            )
        )
    blocks += _timing(result.resumed or result)
    if own is None:
        return report(say("Phase {phase}", phase=play.state.phase), *blocks) if blocks else None
    title = own["title"]
    if isinstance(result, Deed) and result.amends:
        title = say("Amended by the GM: {title}", title=title)
    return report(title, *own["blocks"], *blocks, actor=own["actor"])
