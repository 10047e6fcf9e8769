"""What a viewer sees of a fight of exchanges, and what a virtual tabletop should show."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.ruleset import Mirror, Track
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, State, pick
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.maps import doors_view
from phasekeeper.games.shared.roster import gauge, identity_view, knows_values
from phasekeeper.games.tactics import chart
from phasekeeper.games.tactics.state import Fighter, fighters_of


def _fighter_view(context: Context, name: str) -> Json:
    fighter, stored = fighters_of(context)[name], context.state["combatants"][name]
    tags: list[Text] = [say("Out")] if fighter["out"] else []
    shown = {
        **identity_view(context, name),
        **blind.choice_view(context, name),
        "out": fighter["out"],
        "revealed": stored["revealed"] and blind.with_known_target(context, stored["revealed"]),
    }
    if not knows_values(context, name):
        return shown | {"gauges": [], "tags": tags}
    shaken, serious = fighter["wounds"]["shaken"], fighter["wounds"]["serious"]
    if shaken:
        tags.append(say("Shaken") if shaken == 1 else say("Shaken ×{count}", count=shaken))
    limit = context.state["options"]["serious_limit"]
    gauges = [gauge("wounds.serious", say("Serious wounds"), serious, limit)]
    return shown | pick(stored, "pool", "armor", "weapons", "wounds") | {"gauges": gauges, "tags": tags}


def view(context: Context) -> Json:
    pack = context.state["pack"]
    return {
        "exchange": context.state["exchange"],
        "doors": doors_view(context),
        "combatants": {name: _fighter_view(context, name) for name in context.seen()},
        "tactics": {tactic: chart.label(pack, tactic) for tactic in pack["tactics"]},
        "chart": {
            mine: {theirs: chart.cell(pack, mine, theirs) for theirs in pack["tactics"]}
            for mine in pack["tactics"]
        },
    }


def mirror(state: State) -> Mirror:
    fighters: dict[str, Fighter] = state["combatants"]
    tracks = {
        "wounds.shaken": Track(say("Times shaken"), 0),
        "wounds.serious": Track(say("Serious wounds"), 0, state["options"]["serious_limit"]),
    }
    return {
        "order": [],
        "up": None,
        "round": state["exchange"],
        "combatants": {
            name: {
                "values": {
                    "wounds.shaken": each["wounds"]["shaken"],
                    "wounds.serious": each["wounds"]["serious"],
                },
                "tracks": tracks,
                "defeated": each["out"],
                "badge": "✓" if name in state["sealed"] else None,
            }
            for name, each in fighters.items()
        },
    }
