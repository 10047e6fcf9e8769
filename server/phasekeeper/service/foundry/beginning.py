"""Makes a scenario of a scene and a combat's tokens."""

from typing import NamedTuple

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import english, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.service.foundry.arrivals import Arrival, arrival
from phasekeeper.service.foundry.campaign import Campaign
from phasekeeper.service.foundry.exchange import TAKEN_NOTE
from phasekeeper.service.foundry.profile_faults import in_form_words
from phasekeeper.service.foundry.profiles import Recruiter, kept_by
from phasekeeper.service.foundry.scene import MAP_NOTE, map_of, painted
from phasekeeper.service.foundry.tokens import CombatToken, one_for_each_character
from phasekeeper.store.encounters import Notes, Store


class Opening(NamedTuple):
    scenario: Json
    notes: Notes
    #: For the GM's log: who enters with what.
    report: Report | None


def opening_of(store: Store, payload: Json) -> Opening:
    """Names every token that can't take part, all at once, so that the GM can mend them in one go."""
    given = payload["scenario"]
    if not isinstance(given, dict):
        raise InvalidInput([Fault(("scenario",), "Expected a scenario, like {rules: 99-towers}.")])
    if not payload["tokens"]:
        raise Refusal("invalid", say("Add tokens to the combat first."))
    bare = pick(given, "rules", "options", "packs")
    setup = read_setup(bare)
    game = game_named(setup["rules"])
    scenario = given | {"rules": setup["rules"], "campaign": payload["world"]}
    heading, notes = {}, {}
    if "scene" in payload:
        scenario["map"] = map_of(payload["scene"]).map
        bare["map"] = pick(scenario["map"], "size", "grid", "levels")
        heading = pick(scenario["map"], "size", "grid", "frame")
        notes[MAP_NOTE] = painted(scenario["map"])

    tokens = one_for_each_character([CombatToken(sent, heading) for sent in payload["tokens"]])
    ids: dict[str, str] = {}
    # The visible are numbered first, so that no gap in their ids tells of a hidden one.
    for token in sorted(tokens, key=lambda each: each.hidden):
        ids[token.uuid] = token.fresh_id(ids.values())
    campaign, recruiter = Campaign(store, payload["world"], game.rules), Recruiter(game, setup)
    arrivals: dict[str, Arrival] = {}
    problems = []
    for token in tokens:
        try:
            spec, fresh = token.combatant(setup["pack"]), recruiter.fresh(token.profile(setup["pack"]))
        except Refusal as refusal:
            problems.append(token.problem(refusal.reason))
        else:
            arrivals[token.uuid] = arrival(token, spec, fresh, game.rules, campaign)
    combatants = {ids[uuid]: each.spec for uuid, each in arrivals.items()}
    if problems or _refusal(bare, combatants):
        form = game.rules.forms(setup["pack"])["profile"]
        for token in tokens:
            if refused := _refusal(bare, pick(combatants, ids[token.uuid])):
                cause = in_form_words(refused, form, depth=2)
                problems.append(token.problem(say("{name}: {reason}", name=token.name, reason=cause)))
    if problems:
        reasons = " ".join(english(problem["reason"]) for problem in problems)
        raise Refusal(
            "invalid", say("The fight can't start yet. {reasons}", reasons=reasons), problems=problems
        )
    scenario["combatants"] = combatants
    if game.keepsake and "carried" not in given:
        scenario["carried"] = _carried([each for each in arrivals.values() if each.spec.get("kind") == "pc"])
    notes[TAKEN_NOTE] = {uuid: each.seen for uuid, each in arrivals.items()}
    remarks = [line(remark, "note") for each in arrivals.values() for remark in each.remarks]
    remarks += [line(token.left_off(), "note") for token in tokens if token.parked]
    return Opening(scenario, notes, report(say("Entering the fight"), *remarks) if remarks else None)


def with_ready_mades(scenario: Json) -> Json:
    """Each combatant names the ready-made profile that its token does, and so goes on following it."""
    profiles, combatants = read_setup(pick(scenario, "rules", "packs"))["pack"]["profiles"], {}
    for name, spec in scenario["combatants"].items():
        chosen = (kept_by(spec) or {}).get("profile")
        if isinstance(chosen, str) and (ready := profiles.get(chosen)):
            stats = {
                stat: it
                for stat, it in spec.get("stats", {}).items()
                if ready.get("stats", {}).get(stat) != it
            }
            own = {
                key: it
                for key, it in spec.items()
                if key == "name" or (key != "stats" and (key, it) not in ready.items())
            }
            spec = {"profile": chosen, **own, **({"stats": stats} if stats else {})}
        combatants[name] = spec
    return scenario | {"combatants": combatants}


def _carried(pcs: list[Arrival]) -> Json:
    """If any PC has something to rest from, a rest is offered to them all."""
    if not any(each.hurt or each.carried is not None for each in pcs):
        return {}
    return {each.spec["character"]: each.carried or {} for each in pcs}


def _refusal(bare: Json, combatants: Json) -> InvalidInput | None:
    try:
        open_encounter(read_setup(bare | {"combatants": combatants}))
    except InvalidInput as refusal:
        return refusal
    return None
