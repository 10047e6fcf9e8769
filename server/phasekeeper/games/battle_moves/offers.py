"""What each combatant can do now. No offer depends on a sealed choice, only on whether one is in."""

from collections.abc import Iterator

from phasekeeper.engine import waiting
from phasekeeper.engine.authority import may_use
from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.report import total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, pick
from phasekeeper.games.battle_moves import cat_and_mouse, chase, forms, mc_offers, words
from phasekeeper.games.battle_moves.budget import points_of, roll_terms
from phasekeeper.games.battle_moves.play import Play, all_plays
from phasekeeper.games.battle_moves.state import ONCE, POINTS, STATS
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.maps import map_offers


def _sealed(play: Play, command: Command, *fields: Field) -> Offer:
    if command["actor"] in play.context.state["sealed"]:
        return offer(command, say("Change the choice"), "aside", *fields, sealed=True)
    label = say("Spend points") if command["do"] == "spend" else say("Choose")
    return offer(command, label, "turn", *fields, sealed=True)


def _choose(play: Play, actor: str) -> Offer:
    command = {"do": "choose", "actor": actor}
    if play.role_of(actor) == "victims":
        outcomes = forms.options_from(words.OUTCOMES, words.OUTCOME_HINTS)
        return _sealed(
            play, command, field("outcome", "choice", say("What you do"), options=outcomes, required=True)
        )
    outcomes = forms.options_from(words.OUTCOMES, words.OUTCOME_MEANINGS)
    want = say("−1 harm to all, if every victim does this and every attacker wants it.")
    dread = say("+1 harm to all, if any victim does this. It can't be what you want.")
    return _sealed(
        play,
        command,
        field("want", "choice", say("What you want them to do"), options=outcomes, hint=want, required=True),
        field(
            "dread", "choice", say("What you dread they'll do"), options=outcomes, hint=dread, required=True
        ),
    )


def _roll(play: Play, actor: str) -> Offer:
    label = say("Roll + {stat}", stat=words.STATS[STATS[play.move]])
    modifier = blind.figure(total(roll_terms(play, actor)), plus=True)
    hint = say(
        "2d6, with a modifier of {modifier}: 10 or more gives 3 points, 7 to 9 gives 2, and less gives 1.",
        modifier=modifier,
    )
    real = (
        [field("dice", "dice", say("Real dice"), total=2, advanced=True)]
        if may_use(play.context, "dice")
        else []
    )
    return offer({"do": "roll", "actor": actor}, label, "turn", *real, hint=hint)


def _spend(play: Play, actor: str, points: int) -> Offer:
    targets = blind.targets_for(play.context, actor, play.members())
    options: list[Option] = [
        {
            **option(point, words.POINTS[point], words.POINT_HINTS[point]),
            "max": 1 if point in ONCE and play.house("once_caps") else points,
        }
        for point in POINTS[play.role_of(actor)]
        if targets or point != "shoot"
    ]
    fields = [field("points", "points", say("Points"), options=options, total=points, required=True)]
    if targets and play.move == "cat-and-mouse":
        fields.append(blind.target_field(play.context, say("Target, if you shoot"), targets))
    fields.append(field("description", "text", say("Your action, if you take one")))
    return _sealed(play, {"do": "spend", "actor": actor}, *fields)


def _choosing(play: Play, actor: str) -> Iterator[Offer]:
    if play.move == "massacre":
        yield _choose(play, actor)
    elif (points := points_of(play, actor)) is None:
        yield _roll(play, actor)
    else:
        yield _spend(play, actor, points)


def _perks(play: Play, actor: str) -> Iterator[Offer]:
    command = {"do": "perk", "actor": actor}
    if others := blind.targets_for(play.context, actor, play.members("victims")):
        target = blind.target_field(play.context, say("Whom"), others)
        hint = say("They get +1 armor this round.")
        yield offer(command | {"perk": "armor"}, say("Shield another victim"), "prompt", target, hint=hint)
    what = field("description", "text", say("Your action"))
    yield offer(
        command | {"perk": "action"}, say("Take an action"), "prompt", what, hint=words.POINT_HINTS["action"]
    )


def _payments(play: Play, actor: str) -> Iterator[Offer]:
    command: Command = {"do": "pay", "actor": actor}
    if cat_and_mouse.can_pay(play, actor):
        hint = say("Later shooters still can't see you.")
        yield offer(
            command | {"stay_hidden": True}, say("Pay 2 position to stay hidden"), "prompt", hint=hint
        )
    hint = say("Keep your position. Later shooters can harm you.")
    yield offer(command | {"stay_hidden": False}, say("Come into sight"), "prompt", hint=hint)


def _strikes(play: Play, actor: str) -> Iterator[Offer]:
    command: Command = {"do": "strike", "actor": actor}
    for drop_back, label in ((False, say("Strike")), (True, say("Drop back 1 and strike"))):
        if hunters := list(filter(play.context.sees, chase.in_reach(play, actor, drop_back))):
            target = blind.target_field(play.context, say("Hunter"), hunters)
            hint = (
                say("The position is lost for good.") if drop_back else say("Deal your harm to that hunter.")
            )
            yield offer(command | {"drop_back": drop_back}, label, "prompt", target, hint=hint)
    yield offer(command | {"decline": True}, say("Don't strike"), "prompt", hint=say("The point is lost."))


def _deciding(play: Play, actor: str) -> Iterator[Offer]:
    for decision, answers in (("perk", _perks), ("pay", _payments), ("strike", _strikes)):
        if waiting.owes(play.context, actor, decision):
            yield from answers(play, actor)


def _leaving(play: Play, actor: str) -> Iterator[Offer]:
    breaks = play.battle["breaks"]
    if play.role_of(actor) == "hunters":
        hint = say("With no hunters left, the chase is over.")
        yield offer({"do": "break-off", "actor": actor}, say("Break off"), "aside", hint=hint)
    if play.move != "cat-and-mouse" or actor in breaks:
        return
    command = {"do": "leave", "actor": actor}
    if cat_and_mouse.may_withdraw(play, actor):
        hint = say("You have the highest position, so nobody can follow.")
        yield offer(command | {"how": "withdraw"}, say("Withdraw"), "aside", hint=hint)
    else:
        hint = say("Others may follow, and then it is a chase or a running gunfight.")
        yield offer(command | {"how": "break"}, say("Make a break"), "aside", hint=hint)
    for breaker, followers in pick(breaks, *filter(play.context.sees, play.standing())).items():
        if actor not in followers:
            label = say("Follow {name}", name=play.context.name(breaker))
            yield offer({"do": "follow", "actor": actor, "target": breaker}, label, "aside")


_BY_STAGE = {"choosing": _choosing, "resolving": _deciding, "resolved": _leaving}


def offers(context: Context) -> list[Offer]:
    if context.state["ended"]:
        return []
    found: list[Offer] = []
    for play in all_plays(context):
        if own := _BY_STAGE.get(play.battle["stage"]):
            found += [
                each for actor in filter(context.controls, play.standing()) for each in own(play, actor)
            ]
    if context.is_gm:
        found += mc_offers.offers(context)
    correctable = [*forms.standing_fields(), *forms.combatant_fields()]
    corrections = blind.correction_offers(context, correctable, forms.forms(context.state["pack"]))
    return [*found, *map_offers(context), *corrections]
