"""What a viewer sees of the battles, and what a virtual tabletop should show."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.ruleset import Mirror, MirroredCombatant, Track
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, State, pick
from phasekeeper.games.battle_moves import chase, harm, words
from phasekeeper.games.battle_moves.budget import points_of
from phasekeeper.games.battle_moves.play import Play, all_plays
from phasekeeper.games.battle_moves.state import STATS, Combatant, combatants_of
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.maps import doors_view
from phasekeeper.games.shared.roster import gauge, identity_view, knows_values


def _plays_by_member(context: Context) -> dict[str, Play]:
    return {member: play for play in all_plays(context) for member in play.members()}


def _tags(context: Context, combatant: Combatant) -> list[Text]:
    tags: list[Text] = []
    if combatant["out"]:
        tags.append(say("Dead") if combatant["dead"] else say("Out"))
    if combatant["size"] != "individual":
        tags.append(words.SIZES[combatant["size"]])
    if not combatant["in_sight"]:
        tags.append(say("Out of sight"))
    if (leader := combatant["part_of"]) and context.sees(leader):
        tags.append(say("With {name}", name=context.name(leader)))
    return tags


def _combatant_view(context: Context, name: str, play: Play | None) -> Json:
    combatant, stored = combatants_of(context)[name], context.state["combatants"][name]
    shown = {
        **identity_view(context, name),
        **blind.choice_view(context, name),
        **pick(stored, "size", "out", "dead", "position", "in_sight"),
        "part_of": combatant["part_of"] if context.sees(combatant["part_of"]) else None,
        "battle": play.name if play else None,
        "role": play.role_of(name) if play else None,
        "budget": combatant["budget"] if combatant["kind"] == "npc" else None,
        "points": points_of(play, name) if play else None,
        "tags": _tags(context, combatant),
        "gauges": [],
    }
    if not knows_values(context, name):
        return shown
    limit = harm.limit_of(context.state["options"], combatant)
    values = pick(stored, "stats", "weapon_harm", "armor", "ap", "harm")
    return (
        shown
        | values
        | {"harm_limit": limit, "gauges": [gauge("harm", say("Harm"), combatant["harm"], limit)]}
    )


def _battle_view(play: Play) -> Json:
    context, battle = play.context, play.battle
    gaps = chase.gaps(play) if play.move == "hunters-chase" else {}
    terrain = battle["terrain"]
    return {
        "id": play.name,
        "move": play.move,
        "label": play.label,
        "round": battle["round"],
        "stage": battle["stage"],
        "roles": {role: list(filter(context.sees, members)) for role, members in battle["roles"].items()},
        "role_labels": pick(words.ROLES, *battle["roles"]),
        "terrain": terrain and {**terrain, "labels": [words.FEATURES[each] for each in terrain["features"]]},
        "bonuses": [
            blind.with_known_target(context, {**each, "label": words.BONUSES[each["bonus"]]})
            for each in battle["bonuses"]
            if context.sees(each["actor"])
        ],
        "choices": {
            name: blind.with_known_target(context, dict(choice))
            for name, choice in battle["choices"].items()
            if context.sees(name)
        },
        "breaks": {
            name: list(filter(context.sees, after))
            for name, after in battle["breaks"].items()
            if context.sees(name)
        },
        "gap": min(gaps.values(), default=None),
        "gaps": gaps,
    }


def view(context: Context) -> Json:
    plays = _plays_by_member(context)
    return {
        "doors": doors_view(context),
        "combatants": {name: _combatant_view(context, name, plays.get(name)) for name in context.seen()},
        "battles": [
            _battle_view(play) for play in all_plays(context) if any(map(context.sees, play.members()))
        ],
    }


def _mirrored(context: Context, name: str, play: Play | None) -> MirroredCombatant:
    combatant = combatants_of(context)[name]
    marks = [blind.figure(combatant["position"])] if play and play.move in STATS else []
    if name in context.state["sealed"]:
        marks.append("✓")
    stats = {f"stats.{stat}": combatant["stats"][stat] for stat in words.STATS}
    limit = harm.limit_of(context.state["options"], combatant)
    return {
        "tracks": {"harm": Track(say("Harm"), 0, limit, "harm_limit")},
        "values": {"harm": combatant["harm"], "armor": combatant["armor"], **stats},
        "defeated": combatant["out"],
        "badge": " ".join(marks) or None,
    }


def mirror(state: State) -> Mirror:
    context = Context(state)
    plays = _plays_by_member(context)
    return {
        "order": [],
        "up": None,
        "round": max((play.battle["round"] for play in plays.values()), default=1),
        "combatants": {name: _mirrored(context, name, plays.get(name)) for name in state["combatants"]},
    }
