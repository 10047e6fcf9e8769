"""Makes a scenario of a scene and a combat's tokens."""

from phasekeeper.core.refusal import Refusal
from phasekeeper.core.text import english, say
from phasekeeper.core.values import Json, pick
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.service.foundry.scene import map_of
from phasekeeper.service.foundry.tokens import Token


def scenario_of(payload: Json) -> Json:
    """Names every token that can't take part, all at once, so that the GM can mend them in one go."""
    given = payload["scenario"]
    if not isinstance(given, dict):
        raise InvalidInput([Fault(("scenario",), "Expected a scenario, like {rules: 99-towers}.")])
    if not payload["tokens"]:
        raise Refusal("invalid", say("Add tokens to the combat first."))
    bare = pick(given, "rules", "options", "packs")
    setup = read_setup(bare)
    scenario = given | {"rules": setup["rules"], "campaign": payload["world"]}
    pixels = None
    if "scene" in payload:
        scenario["map"] = map_of(payload["scene"])
        bare["map"] = pick(scenario["map"], "size", "grid", "levels")
        pixels = Pixels.of(scenario["map"])

    tokens = [Token(sent, pixels) for sent in payload["tokens"]]
    ids: dict[str, str] = {}
    # The visible are numbered first, so that no gap in their ids tells of a hidden one.
    for token in sorted(tokens, key=lambda each: each.hidden):
        ids[token.uuid] = token.fresh_id(ids.values())
    combatants, problems = {}, []
    for token in tokens:
        name = ids[token.uuid]
        try:
            combatants[name] = token.combatant(setup["pack"])
        except Refusal as refusal:
            problems.append(token.problem(refusal.reason))
    if problems or _refusal(bare, combatants):
        for token in tokens:
            if refused := _refusal(bare, pick(combatants, ids[token.uuid])):
                problems.append(
                    token.problem(say("{name}: {reason}", name=token.name, reason=_cause(refused)))
                )
    if problems:
        reasons = " ".join(english(problem["reason"]) for problem in problems)
        raise Refusal(
            "invalid", say("The fight can't start yet. {reasons}", reasons=reasons), problems=problems
        )
    return scenario | {"combatants": combatants}


def _refusal(bare: Json, combatants: Json) -> InvalidInput | None:
    try:
        open_encounter(read_setup(bare | {"combatants": combatants}))
    except InvalidInput as refusal:
        return refusal
    return None


def _cause(refusal: InvalidInput) -> str:
    """Without `combatants.<id>`, which means nothing to someone who filled in a form."""
    return " ".join(str(Fault(fault.path[2:], fault.message)) for fault in refusal.faults)
