"""What the MC can do to move the battles on."""

from collections.abc import Iterator

from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer, field, offer
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import pick
from phasekeeper.games.battle_moves import forms, words
from phasekeeper.games.battle_moves.beginning import may_switch
from phasekeeper.games.battle_moves.cat_and_mouse import followed_breaks
from phasekeeper.games.battle_moves.massacre import presumed_dead
from phasekeeper.games.battle_moves.play import Play, all_plays
from phasekeeper.games.battle_moves.state import LEADS, ROLES, STATS, combatants_of
from phasekeeper.games.shared import blind

_ABOUT: dict[str, Text] = {
    "massacre": say("One side attacks people who are in no state to give battle."),
    "cat-and-mouse": say("Everyone stalks everyone, from cover to cover."),
    "hunters-chase": say("One side runs, and the other runs it down."),
}


def _description() -> Field:
    return field("description", "text", say("Description"))


def _lead() -> Field:
    hints = {lead: say("The prey start at {position}.", position=at) for lead, at in LEADS.items()}
    options = forms.options_from(words.LEADS, hints)
    return field(
        "lead", "choice", say("The prey's lead"), options=options, required=True, default="same-room"
    )


def _beginnings(context: Context, free: list[str], running: bool) -> Iterator[Offer]:
    everyone = combatants_of(context)
    first_side = [each for each in free if everyone[each]["side"] == everyone[free[0]]["side"]]
    options = blind.named_options(context, free)
    hint = say("One choice and one budget for them all. Turn it off to announce separate groups.")
    as_one = field("npcs_as_one", "toggle", say("A side's NPCs act as one"), hint=hint, default=True)
    npc_sides = [everyone[each]["side"] for each in free if everyone[each]["kind"] == "npc"]
    for move, roles in ROLES.items():
        casts = [free] if len(roles) == 1 else [first_side, [each for each in free if each not in first_side]]
        fields = [
            field(f"roles.{role}", "choices", words.ROLES[role], options=options, required=True,
                  min=3 - len(roles), default=cast)
            for role, cast in zip(roles, casts, strict=True)
        ]  # fmt: skip
        if move == "hunters-chase":
            fields.append(_lead())
        if len(set(npc_sides)) < len(npc_sides):
            fields.append(as_one)
        label = say("Begin: {move}", move=words.MOVES[move])
        command = {"do": "begin", "move": move}
        yield offer(command, label, "correction" if running else "flow", *fields, hint=_ABOUT[move])


def _opening(play: Play) -> Iterator[Offer]:
    context, standing = play.context, play.standing()
    if play.battle["stage"] == "terrain":
        options = forms.options_from(words.FEATURES)
        features = field("features", "choices", say("Features"), options=options, min=1, required=True)
        yield offer({"do": "terrain"}, say("Describe the terrain"), "flow", features, _description())
        return
    if blind.all_ready(context, standing):
        yield offer(
            {"do": "reveal"}, say("Reveal"), "flow", hint=say("Shows every choice, and resolves them.")
        )
    if play.move not in STATS or not standing:
        return
    who = blind.target_field(context, say("Who uses the terrain"), standing, "actor")
    own = forms.options_from({name: label for name, label in words.BONUSES.items() if name != "enemy-roll"})
    which = field("bonus", "choice", say("Bonus"), options=own, required=True)
    lasts = say("It lasts this round, but position stays.")
    yield offer({"do": "bonus"}, say("Grant a bonus"), "aside", who, which, _description(), hint=lasts)
    npcs = [each for each in standing if combatants_of(context)[each]["kind"] == "npc"]
    if len(standing) > 1 and (rollers := [each for each in standing if each not in npcs]):
        target = blind.target_field(context, say("Whose roll"), rollers)
        who = who | {"default": next(each for each in standing if each != rollers[0])}
        command = {"do": "bonus", "bonus": "enemy-roll"}
        yield offer(command, words.BONUSES["enemy-roll"], "aside", who, target, _description())
    if npcs:
        points = field("points", "choice", say("Points"), options=forms.budget_options(), required=True)
        whose = blind.target_field(context, say("NPC"), npcs, "actor")
        yield offer(
            {"do": "budget"},
            say("Set an NPC's budget"),
            "aside",
            whose,
            points,
            hint=say("Everyone is told."),
        )


def _prompts(play: Play) -> Iterator[Offer]:
    for victim, outcome in play.battle["complications"].items():
        answer = field("description", "text", words.COMPLICATIONS[outcome])
        yield offer({"do": "complication", "actor": victim}, say("Give the complication"), "prompt", answer)
    if dying := play.battle["dying"]:
        options = blind.named_options(play.context, dying)
        hint = say("A PC dies only if you say so.")
        for_whom = field(
            "victims", "choices", say("Who dies"), options=options, default=presumed_dead(play), hint=hint
        )
        yield offer({"do": "confirm-deaths", "victims": []}, say("Confirm the deaths"), "prompt", for_whom)


def _hand_overs(play: Play) -> Iterator[Offer]:
    context = play.context
    no_rules = say("It has no rules here: the positions are listed, and you run it.")
    for breaker, followers in followed_breaks(play).items():
        name, roles = context.name(breaker), {"hunters": followers, "prey": [breaker]}
        carried = say("Their positions here are added to their starting ones.")
        command = {"do": "begin", "move": "hunters-chase", "roles": roles}
        yield offer(command, say("Chase {name}", name=name), "flow", _lead(), hint=carried)
        command = {"do": "running-gunfight", "roles": roles}
        yield offer(command, say("Running gunfight with {name}", name=name), "flow", hint=no_rules)
    if may_switch(play) and play.standing("hunters") and play.standing("prey"):
        keep = field("keep_positions", "toggle", say("Keep the positions"), default=True, house=True)
        command = {"do": "begin", "move": "cat-and-mouse", "roles": {"players": play.standing()}}
        yield offer(
            command, say("Switch to cat and mouse"), "aside", keep, hint=say("For when the prey shoot back.")
        )
        yield offer({"do": "running-gunfight"}, say("Switch to a running gunfight"), "aside", hint=no_rules)


def _closing(play: Play) -> Iterator[Offer]:
    yield from _hand_overs(play)
    if len(play.standing()) > 1 and all(play.standing(role) for role in play.battle["roles"]):
        next_round = offer({"do": "next-round"}, say("Next round"), "flow")
        if play.battle["breaks"]:
            next_round["hint"] = say(
                "Anyone whose break is followed stays here, unless you hand them over first."
            )
        yield next_round


def _of_battle(play: Play, free: list[str]) -> Iterator[Offer]:
    stage = play.battle["stage"]
    yield from _prompts(play)
    if stage != "resolving":
        yield from _closing(play) if stage == "resolved" else _opening(play)
    yield offer({"do": "end"}, say("End the battle"), "flow" if stage == "resolved" else "correction")
    if free:
        roles = forms.options_from(pick(words.ROLES, *play.battle["roles"]))
        role = field("role", "choice", say("Role"), options=roles, required=True)
        who = blind.target_field(play.context, say("Who"), free, "actor")
        yield offer({"do": "join"}, say("Bring someone into the battle"), "correction", who, role)


def offers(context: Context) -> Iterator[Offer]:
    plays = all_plays(context)
    busy = {member for play in plays for member in play.members()}
    free = [name for name, each in combatants_of(context).items() if name not in busy and not each["out"]]
    for play in plays:
        for each in _of_battle(play, free):
            if len(plays) > 1:
                each["command"] = each["command"] | {"battle": play.name}
                each["label"] = say("{action} ({battle})", action=each["label"], battle=play.label)
            yield each
    if len(free) > 1:
        yield from _beginnings(context, free, bool(plays))
