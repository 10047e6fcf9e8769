"""A skill flip, against a number or opposed. It costs no phases, and works at any time."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.authority import may_overrule
from phasekeeper.engine.declaring import Bounds, Id, Word
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Block, Report, Term, line, report, summed, term, total
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.towers.model.circumstances import Facts
from phasekeeper.games.towers.model.results import About, Flip
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.model.stats import ASPECTS, STATS, StatName
from phasekeeper.games.towers.rules.attack_reports import card_blocks, card_value
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip
from phasekeeper.games.towers.rules.form_fields import real_cards, target_field

_Cards = Annotated[int, Bounds(-limits.CARDS_IN_A_FLIP, limits.CARDS_IN_A_FLIP)]


class Attempt(Frozen, frozen=True):
    actor: Id
    #: The rank with its flip mods. Left out, the profile's rank in `skill`.
    cards: _Cards | None = None
    skill: Word | None = None
    aspect: StatName | None = None
    shift: int | None = None


class Attempted(Record):
    actor: str
    skill: str | None
    flips: Sequence[Term]
    flip: Flip
    shifts: Sequence[Term]
    aspect: int
    value: int


class SkillFlipped(About, kw_only=True):
    value: int
    #: None with nothing to beat.
    success: bool | None = None
    dtn: int | None = None
    attempt: Attempted
    against: Attempted | None = None


def _modifiers(play: Play, me: Combatant, skill: str | None) -> tuple[list[Term], list[Term]]:
    """Its flips and shifts, less the penalties that it ignores."""
    effects, book = play.effects_on(me, facts=Facts(skill=skill)), play.pack
    armor = book.armor[me.armor] if me.armor and "armor-skill-penalties" in effects.waive else None
    worn = [armor.name, *(book.keywords[name].name for name in armor.keywords)] if armor else []

    def kept(terms: Sequence[Term]) -> list[Term]:
        ignored = [each for each in terms if "skill-penalties" in effects.waive or each["cause"] in worn]
        return [each for each in terms if each["amount"] > 0 or each not in ignored]

    return kept(effects.skill_flip), kept(effects.skill_shift)


def _attempt(play: Play, attempt: Attempt, secret: bool) -> Attempted:
    me = play.state.combatants[attempt.actor]
    skill, stats = me.skills.get(attempt.skill or ""), me.stats.by_name()
    if attempt.cards is not None:
        count = term(attempt.cards, say("Rank"))
    elif skill:
        count = term(skill.rank, titled(attempt.skill or ""))
    elif attempt.skill:
        hint = unknown(say("skill"), attempt.skill, me.skills).reason
        raise Refusal(
            "invalid",
            say(
                '{fault} For one that {name} lacks, give "cards" too: 0 if untrained.',
                fault=hint,
                name=me.name,
            ),
        )
    else:
        raise Refusal(
            "invalid", say("Give a skill of {name}'s, or the number of cards: 0 if untrained.", name=me.name)
        )
    aspect = attempt.aspect or (skill.aspect if skill else None)
    if aspect and aspect not in stats:
        raise unknown(say("Aspect"), aspect, stats)
    flips, shifts = _modifiers(play, me, attempt.skill)
    shifts = [
        *([term(stats[aspect], aspect)] if aspect else ()),
        *([term(attempt.shift, say("Shift"))] if attempt.shift else ()),
        *shifts,
    ]
    turned = flip(play, attempt.actor, total([count, *flips]), secret=secret)
    value = VALUES[turned.kept[0]] + total(shifts)
    return Attempted(
        attempt.actor, attempt.skill, [count, *flips], turned, shifts, stats[aspect] if aspect else 0, value
    )


def _skill_options(play: Play, names: Sequence[str], who: str) -> list[Option]:
    """Each is listed only while the field `who` names someone who has it at that rank."""
    holders: dict[tuple[str, int, str], list[str]] = {}
    for name in names:
        for key, skill in play.state.combatants[name].skills.items():
            holders.setdefault((key, skill.rank, skill.aspect or ""), []).append(name)
    return [
        {**option(key, titled(key), f"{rank} + {aspect}" if aspect else str(rank)), "only_with": {who: some}}
        for (key, rank, aspect), some in sorted(holders.items())
    ]


def _attempt_fields(play: Play, names: Sequence[str], who: str = "actor") -> list[Field]:
    aspects = [
        option(name, name)
        for name in (*ASPECTS, *(each for each in play.pack.usual_stats.by_name() if each not in STATS))
    ]
    found = [
        field("cards", "number", say("Cards"), hint=say("The rank, with any flip mods. 0 is untrained.")),
        field("aspect", "choice", say("Aspect"), options=aspects),
        field("shift", "number", say("Shift")),
    ]
    if skills := _skill_options(play, names, who):
        found[0]["note"] = say("With no skill. 0 is untrained")
        found[1]["blank"] = say("The skill's, or none")
        return [field("skill", "choice", say("Skill"), options=skills, only_after=who), *found]
    found[0]["required"], found[0]["default"] = True, 1
    return found


def _opponent_fields(play: Play, names: Sequence[str]) -> list[Field]:
    who, options = "against.actor", [option(name, play.name(name)) for name in names]
    found = _attempt_fields(play, names, who)
    for each in found:
        each["name"], each["only_after"] = f"against.{each['name']}", who
        each["label"] = say("Opponent: {what}", what=each["label"])
    return [
        field(who, "choice", say("Opposed by"), options=options, blank=say("Nobody"), narrow=True),
        *found,
    ]


def _blocks(play: Play, made: Attempted) -> list[Block]:
    sums = [summed(say("Cards"), made.flips), card_value(say("Value"), made.flip.kept[0], made.shifts)]
    return card_blocks(play.name(made.actor), made.flip, sums)


class SkillFlip(Flipping[SkillFlipped], kw_only=True):
    names = ("skill-flip", "flip-skill")
    who = "actor"
    gives_way = True

    actor: Id
    cards: _Cards | None = None
    skill: Word | None = None
    aspect: StatName | None = None
    shift: int | None = None
    dtn: int | None = None
    against: Attempt | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        names = [name for name in context.state.combatants if context.controls(name)]
        if names and (do := context.free_name(cls)):
            yield offer(
                {"do": do},
                say("Skill flip"),
                "aside",
                target_field(context, names, "actor"),
                *_attempt_fields(context, names),
                *(_opponent_fields(context, names) if context.is_gm else ()),
                field("dtn", "number", say("Target number (DTN)"), unless={"against.actor": names}),
                *real_cards(context, names),
                role="skill",
            )

    def perform(self, play: Play) -> SkillFlipped:
        rival = self.against
        secret = any(
            each.hidden for each in [play.known(self.actor), *([play.known(rival.actor)] if rival else ())]
        )
        if rival and self.dtn is not None:
            raise Refusal("invalid", say('Give a "dtn" or someone to flip "against", and not both.'))
        if rival and not (play.controls(rival.actor) or may_overrule(play)):
            raise Refusal("not-allowed", say("Only the GM can flip for someone else's combatant."))
        mine = _attempt(play, Attempt(self.actor, self.cards, self.skill, self.aspect, self.shift), secret)
        result = SkillFlipped(actor=self.actor, value=mine.value, dtn=self.dtn, attempt=mine)
        if rival:
            result.against = theirs = _attempt(play, rival, secret)
            result.success = (mine.value, mine.aspect) >= (theirs.value, theirs.aspect)
        elif self.dtn is not None:
            result.success = mine.value >= self.dtn
        return result

    def seen(self, play: Play, result: SkillFlipped) -> SkillFlipped | None:
        if not (play.sees(result.actor) and (not result.against or play.sees(result.against.actor))):
            return None
        return SkillFlipped(
            actor=result.actor, value=result.value, success=result.success, dtn=result.dtn,
            attempt=result.attempt, against=result.against,
        )  # fmt: skip

    def worded(self, play: Play, result: SkillFlipped) -> Report:
        mine, theirs = result.attempt, result.against
        found = _blocks(play, mine) + (_blocks(play, theirs) if theirs else [])
        if result.success is not None:
            values = {"value": result.value, "target": theirs.value if theirs else result.dtn or 0}
            outcome = (
                say("Success: {value} against {target}.", **values)
                if result.success
                else say("Failure: {value} against {target}.", **values)
            )
            found.append(line(outcome, "hit" if result.success else "miss"))
        if theirs and theirs.value == mine.value:
            found.append(line(say("A tie goes to the higher Aspect, and then to whoever began."), "note"))
        skill: Text = titled(mine.skill) if mine.skill else say("Skill flip")
        return report(
            say("{name}: {action}", name=play.name(result.actor), action=skill), *found, actor=result.actor
        )
