"""Working the last attack out again, with the same cards and other modifiers."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.towers import actions
from phasekeeper.games.towers.attack import purpose
from phasekeeper.games.towers.play import Play

_AMENDABLE = ("cover", "modifiers", "use", "overrule")


def attacks_in(result: Result) -> list[Json]:
    """Every attack that a command resolved. A `decline` repeats its resumed action's, which counts once."""
    resumed = attacks_in(result["resumed"]) if "resumed" in result else []
    own = [result["attack"]] if "attack" in result and result["attack"] not in resumed else []
    return [*result.get("opportunity_attacks", ()), *own, *resumed]


def _cards_by_purpose(attacks: list[Json]) -> dict[str, list[str]]:
    found = {}
    for attack in attacks:
        made = [(None, attack["flip"]), *enumerate(shot["defense_flip"] for shot in attack["shots"])]
        for shot, flip in made:
            found[purpose(attack["actor"], attack["target"], shot)] = flip["cards"] + flip.get("spare", [])
    return found


def can_amend(context: Context) -> bool:
    last = context.history.last_result()
    return last is not None and "attack" in last


def amend(play: Play, command: Command) -> Result:
    if not can_amend(play.context):
        raise Refusal("not-allowed", say("The last command wasn't an attack. Undo back to the attack first."))
    # The decks stay as they are: the cards already turned are used again, and any more come off the top.
    original, earlier = play.context.history.rewind(play.context, keep=("decks", "unseen"))
    do = original["do"]
    answers = {"opportunity-attack": actions.opportunity_attack, "decline": actions.decline}
    play.dealer.earlier = _cards_by_purpose(attacks_in(earlier))
    amended = original | pick(command, *_AMENDABLE)
    if do == "decline" and (pending := play.fight["pending"]):
        play.context.put(("pending", "command"), pending["command"] | pick(amended, *_AMENDABLE))
    return answers.get(do, actions.act)(play, amended) | {"amends": earlier["amends"], "amended": do}
