"""`suggest`: a tactic drawn from the best mix, and once all are in, the reveal."""

from phasekeeper.engine.text import Text, say, titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.blind.choosing import require_standing
from phasekeeper.games.shared.blind.suggesting import drawn, ending, is_contested, knows_of, luck_for
from phasekeeper.games.shared.exact import percent
from phasekeeper.games.shared.suggesting import Suggest, Suggestion, plays_itself
from phasekeeper.games.tactics.analysis.aiming import Aim, aim_at, best_aim
from phasekeeper.games.tactics.analysis.strategy import Mix, best_mix
from phasekeeper.games.tactics.model.state import TacticsContext

#: After so many in a row with no serious wound, the fight is taken to be going nowhere.
FUTILE_EXCHANGES = 20


class SuggestTactic(Suggest[TacticsContext]):
    def run(self, context: TacticsContext) -> Suggestion:
        context.require_running()
        if self.actor is not None:
            require_standing(context, self.actor)
            return _declaration(context, self.actor)
        fighters, standing = context.state.combatants, context.state.standing()
        if not is_contested(context, standing):
            return ending(context)
        if owing := [name for name in standing if name not in context.state.sealed]:
            return _declaration(context, max(owing, key=lambda name: plays_itself(fighters[name])))
        if _is_futile(context):
            why = say(
                "{count} exchanges have passed with no serious wound. Move someone, or end the fight.",
                count=FUTILE_EXCHANGES,
            )
            return ending(context, why)
        # With players in it, the moment is the GM's: they may yet change their minds, or roll real dice.
        unwatched = all(plays_itself(fighters[name]) for name in standing)
        why = say("Everyone is ready.")
        return Suggestion(command={"do": "reveal"}, label=say("Reveal"), why=why, automatic=unwatched)


def _is_futile(context: TacticsContext) -> bool:
    """Anything but a declaration or a reveal, such as a move, starts the count again."""
    futile = 0
    for command, result in context.history.results():
        if command["do"] == "declare":
            continue
        if command["do"] != "reveal":
            return False
        if any(each and each["wound"] in ("serious", "out") for each in result["attacks"].values()):
            return False
        if (futile := futile + 1) == FUTILE_EXCHANGES:
            return True
    return False


def _mix_against(context: TacticsContext, actor: str, aim: Aim | None) -> Mix:
    """It expects its target to strike back. With none, it guards against a blow from an equal."""
    fighters, needed = context.state.combatants, context.state.options.success_on
    pool = fighters[actor].pool
    if aim is None:
        return best_mix(context.pack, (pool, pool), needed, (None, 0))
    reply = aim_at(context, aim.target, actor).penalty if knows_of(context, aim.target, actor) else None
    # Tokens may move before the reveal, so two who have no line of fire plan for having one.
    penalties = (0, 0) if aim.penalty is None and reply is None else (aim.penalty, reply)
    return best_mix(context.pack, (pool, fighters[aim.target].pool), needed, penalties)


def _declaration(context: TacticsContext, actor: str) -> Suggestion:
    luck = luck_for(context, actor)
    aim = best_aim(context, actor, luck)
    mix = _mix_against(context, actor, aim)
    tactic = drawn(luck, mix.shares)
    command: Json = {"do": "declare", "actor": actor, "tactic": tactic}
    label: Text = context.pack.labels[tactic]
    if aim is None:
        command["attack"] = False
        label, why = say("{tactic}, with no attack", tactic=label), say("It knows of nobody to attack.")
    else:
        name = context.name(aim.target)
        command["target"] = aim.target
        label = say("{tactic} against {name}", tactic=label, name=name)
        if aim.weapon:
            command["weapon"] = aim.weapon
            label = say("{action} ({weapon})", action=label, weapon=titled(aim.weapon))
        why = say("No other tactic is safer against {name}'s best reply.", name=name)
        if (share := mix.shares[tactic]) < 1:
            why = say(
                "Drawn by lot: the best mix against {name} plays it {share} of the time.",
                name=name,
                share=percent(float(share)),
            )
    return Suggestion(
        command=command,
        label=label,
        why=why,
        actor=actor,
        automatic=plays_itself(context.state.combatants[actor]),
        targets=[aim.target] if aim else (),
    )
