"""Getting onto the clock: the start, latecomers and ties."""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.towers import carry_over, clock
from phasekeeper.games.towers.effects import effects_on, terms
from phasekeeper.games.towers.flips import VALUES
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import Fight, combatant_of, stands

#: The first phase is this, less the initiative total.
INITIATIVE_BASE = 20


def _groups(fight: Fight, members: list[str]) -> list[list[str]]:
    """Those who share a flip, in listed order. A group's latecomers are a group of their own."""
    groups: dict[object, list[str]] = {}
    for name in members:
        combatant = fight["combatants"][name]
        shared = combatant["group"] is not None and combatant["kind"] != "pc"
        groups.setdefault((combatant["group"], combatant["latecomer"]) if shared else name, []).append(name)
    return list(groups.values())


def _flip_initiative(play: Play, group: list[str]) -> Json:
    """The first listed flips for the whole group."""
    leader = play[group[0]]
    stats = leader["stats"]
    count = [term(stats["N"], "N"), *terms(effects_on(play.fight, leader), "initiative_flip")]
    secret = all(play[name]["hidden"] for name in group)
    flip = play.dealer.flip(group[0], total(count), secret=secret)
    initiative = VALUES[flip["kept"][0]] + stats["N"]
    for name in group:
        play.context.update(name, initiative=initiative, rank=[initiative, stats["SS"]])
    return {"actors": group, "flip": flip, "flips": count, "bonus": stats["N"], "initiative": initiative}


def _ranked(fight: Fight) -> list[list[str]]:
    return _groups(
        fight, [name for name, each in fight["combatants"].items() if each["rank"] and stands(each)]
    )


def break_ties(play: Play) -> list[Json]:
    """One-card flips until no two ranks are alike. Earlier flips stand, so a latecomer flips alone at first."""
    made: list[Json] = []
    groups = _ranked(play.fight)
    while True:
        ranks = [play[group[0]]["rank"] for group in groups]
        tied = []
        for group, rank in zip(groups, ranks, strict=True):
            rivals = [
                other for other, theirs in zip(groups, ranks, strict=True) if theirs[: len(rank)] == rank
            ]
            if len(rivals) > 1:
                # A tie with someone hidden would give them away.
                secret = any(all(play[name]["hidden"] for name in rival) for rival in rivals)
                tied.append((group, rank, secret))
        if not tied:
            return made
        for group, rank, secret in tied:
            flip = play.dealer.flip(group[0], 1, secret=secret)
            for name in group:
                play.context.update(name, rank=[*rank, VALUES[flip["kept"][0]]])
            made.append({"actors": group, "flip": flip, "secret": secret})


def start(play: Play, command: Command) -> Result:
    context = play.context
    if play.fight["started"]:
        raise Refusal("not-allowed", say("This fight has already started."))
    chosen = command.get("phases", {})
    for name in chosen:
        combatant_of(context, name)
    carried = carry_over.take_up(play, command.get("carry", "carry"))
    fighting = [name for name, combatant in play.fight["combatants"].items() if stands(combatant)]
    if not fighting:
        raise Refusal("not-allowed", say("Nobody is in this fight yet. Add a combatant first."))
    flips = [_flip_initiative(play, group) for group in _groups(play.fight, fighting)]
    ties = break_ties(play)
    for name in fighting:
        combatant = play[name]
        first = max(INITIATIVE_BASE - combatant["rank"][0], play.fight["options"]["earliest_phase"])
        context.update(name, next=chosen.get(name, first if combatant["next"] is None else combatant["next"]))
    phases = {name: play[name]["next"] for name in fighting}
    context.put(("started",), True)
    clock.give_mana(play, 1)
    clock.move_on(play, stop_for_holders=False)
    return {"initiative": flips, "ties": ties, "phases": phases, "carried": carried}


def bring_in(play: Play, actor: str, phase: int | None = None) -> Result:
    """Puts a latecomer on the clock: on `phase` if given, else where its initiative says."""
    context = play.context
    context.update(actor, reserve=False, latecomer=True)
    mates = next(group for group in _groups(play.fight, list(play.fight["combatants"])) if actor in group)
    flips = []
    if flipped := next((play[name] for name in mates if play[name]["rank"]), None):
        context.update(actor, initiative=flipped["initiative"], rank=flipped["rank"])
    else:
        flips.append(_flip_initiative(play, [actor]))
    ties = break_ties(play)
    fight = play.fight
    if phase is None:
        phase = fight["latest_action"] + INITIATIVE_BASE - play[actor]["rank"][0]
    phase = max(phase, fight["phase"])
    clock.place(play, actor, phase)
    return {"actor": actor, "initiative": flips, "ties": ties, "phases": {actor: phase}}


def join(play: Play, command: Command) -> Result:
    actor = command["actor"]
    combatant = combatant_of(play.context, actor)
    if not play.fight["started"]:
        raise Refusal("not-allowed", say("Start the fight first."))
    if not combatant["reserve"] or combatant["defeated"]:
        raise Refusal("not-allowed", say("{name} isn't waiting in reserve.", name=combatant["name"]))
    result = bring_in(play, actor, command.get("phase", combatant["next"]))
    clock.move_on(play, play.fight["stopped"])
    return result
