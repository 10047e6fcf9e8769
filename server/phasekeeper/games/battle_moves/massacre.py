"""The massacre: attackers say what they want and dread, and each victim what they do."""

from phasekeeper.engine import waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.battle_moves import harm, words
from phasekeeper.games.battle_moves.play import Play, actor_play, named_play, play_with
from phasekeeper.games.battle_moves.state import combatants_of
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.roster import ensure_running


def choose(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "massacre")
    play.require_stage("choosing")
    choice = pick(command, "want", "dread", "outcome")
    if play.role_of(command["actor"]) == "victims":
        if set(choice) != {"outcome"}:
            raise Refusal("invalid", say('A victim chooses one "outcome", and nothing else.'))
    elif set(choice) != {"want", "dread"} or choice["want"] == choice["dread"]:
        raise Refusal("invalid", say('An attacker chooses one outcome to "want" and another to "dread".'))
    return blind.seal(context, command["actor"], choice)


def _outcomes(play: Play) -> dict[str, str]:
    """As they were revealed, so that a victim who is removed afterwards changes nobody's harm."""
    return {name: choice["outcome"] for name, choice in play.battle["choices"].items() if "outcome" in choice}


def _unanimous(play: Play) -> str | None:
    chosen = set(_outcomes(play).values())
    return chosen.pop() if len(chosen) == 1 else None


def reveal(play: Play) -> Json:
    outcomes, unanimous = _outcomes(play), _unanimous(play)
    if unanimous == "die":
        play.change(dying=list(outcomes))
    if unanimous is None:
        play.change(
            complications={name: each for name, each in outcomes.items() if each in words.COMPLICATIONS}
        )
        for victim, outcome in outcomes.items():
            if outcome == "fight-back":
                waiting.ask(play.context, victim, "perk")
                play.note("owes-perk", actor=victim)
    return {"unanimous": unanimous, "complications": dict.fromkeys(outcomes) | play.battle["complications"]}


def _changes_for_all(play: Play) -> list[Term]:
    attackers = [choice for choice in play.battle["choices"].values() if "want" in choice]
    dreads = {choice["dread"] for choice in attackers}
    dreaded = sum(outcome in dreads for outcome in _outcomes(play).values())
    counted = min(dreaded, 1) if play.house("once_caps") else dreaded
    obliging = {choice["want"] for choice in attackers} == {_unanimous(play)}
    return [
        term(-1 if obliging else 0, say("Everyone chose what the attackers want")),
        term(counted, say("A victim chose what an attacker dreads"), house=counted != dreaded),
    ]


def resume(play: Play) -> None:
    """Deals the harm, once every perk has been picked."""
    if play.owing():
        return
    outcomes, unanimous, for_all = _outcomes(play), _unanimous(play), _changes_for_all(play)
    attackers = [each for each in play.standing("attackers") if each in play.battle["choices"]]
    for victim in (each for each in play.standing("victims") if each in outcomes):
        alone = unanimous is None and outcomes[victim] in ("die", "fight-back")
        own = term(int(alone), say("{outcome}, when others didn't", outcome=words.OUTCOMES[outcomes[victim]]))
        shield = term(-play.battle["shielded"].count(victim), say("Shielded by another victim"))
        harm.deal(play, attackers, victim, shelter=[shield], changes=[*for_all, own])
    play.change(stage="resolved")
    if unanimous == "fight-back":
        play.close("fought-back")


def perk(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "massacre")
    actor, target = command["actor"], None
    waiting.answer(context, actor, "perk")
    if command["perk"] == "armor":
        if (target := command.get("target")) is None:
            raise Refusal("invalid", say('Name the "target": another victim, who gets the armor.'))
        play.require_member(target, "victims")
        blind.check_target(context, actor, target)
        play.change(shielded=[*play.battle["shielded"], target])
        play.note("shields", actor=actor, target=target)
    else:
        play.note("action", actor=actor, description=command.get("description"))
    resume(play)
    return play.result(actor=actor, perk=command["perk"], target=target)


def complication(context: Context, command: Command) -> Result:
    """The MC's answer to a prompt. Play never waits for it."""
    ensure_running(context)
    victim = command["actor"]
    context.combatant(victim)
    play = play_with(context, victim)
    if play is None or victim not in play.battle["complications"]:
        raise Refusal("not-allowed", say("{name} has no complication coming.", name=context.name(victim)))
    prompts = play.battle["complications"]
    play.change(complications={name: outcome for name, outcome in prompts.items() if name != victim})
    return play.result(actor=victim, outcome=prompts[victim], description=command.get("description"))


def presumed_dead(play: Play) -> list[str]:
    """A PC dies only if the MC names them."""
    return [each for each in play.battle["dying"] if combatants_of(play.context)[each]["kind"] == "npc"]


def confirm_deaths(context: Context, command: Command) -> Result:
    play = named_play(context, command)
    if not play.battle["dying"]:
        raise Refusal("not-allowed", say("There are no deaths to confirm."))
    dead = command.get("victims", presumed_dead(play))
    for victim in dead:
        play.require_member(victim, "victims")
        context.update(victim, dead=True, out=True)
        harm.share_with_tokens(context, victim)
        play.note("dies", actor=victim)
    play.change(dying=[])
    return play.result(dead=dead)
