"""The MC's part, when nobody owes a choice: opening, revealing and closing rounds and battles."""

from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules import massacre
from phasekeeper.games.battle_moves.rules.battle import Battle, unengaged
from phasekeeper.games.battle_moves.rules.cat_and_mouse import pursuits
from phasekeeper.games.shared.blind.suggesting import drawn, ending, is_contested, luck_for
from phasekeeper.games.shared.suggesting import Suggestion, plays_itself

#: After so many in a row with no harm, a battle is taken to be going nowhere.
FUTILE_ROUNDS = 10


def next_step(battle: Battle) -> Suggestion:
    """It is automatic only among NPCs who play themselves, and never where the MC has something to rule on."""
    context, state = battle.context, battle.state
    unwatched = all(plays_itself(battle.combatants[each]) for each in battle.standing())

    def step(command: Json, label: Text, why: Text, automatic: bool = False) -> Suggestion:
        return Suggestion(
            command=command | {"battle": battle.name}, label=label, why=why, automatic=automatic
        )

    if state.stage == "terrain":
        feature = drawn(luck_for(context, "terrain"), dict.fromkeys(words.FEATURES, 1))
        why = say("The round opens with the MC's terrain.")
        return step({"do": "terrain", "features": [feature]}, say("Describe the terrain"), why, unwatched)
    if state.stage == "choosing":
        return step({"do": "reveal"}, say("Reveal"), say("Everyone is ready."), unwatched)
    if state.dying:
        return step({"do": "confirm-deaths"}, say("Confirm the deaths"), say("The MC confirms the deaths."))
    for prey, hunters in pursuits(battle):
        names = context.names(prey)
        command = {"do": "begin", "move": "hunters-chase", "roles": {"hunters": hunters, "prey": prey}}
        return step(command, say("Chase {name}", name=names), say("{name} is followed.", name=names))
    if over := _why_over(battle):
        return step({"do": "end"}, say("End the battle"), over)
    if state.complications:
        return step({"do": "next-round"}, say("Next round"), say("The MC has complications to give first."))
    return step({"do": "next-round"}, say("Next round"), say("This round is over."), unwatched)


def _why_over(battle: Battle) -> Text | None:
    context = battle.context
    won = (
        battle.move == "cat-and-mouse"
        and is_contested(context, battle.members(), fallen_too=True)
        and not is_contested(context, battle.members())
    )
    if won or len(battle.choosers()) < 2 or not all(map(battle.standing, battle.state.roles)):
        return say("Nobody has anyone left to fight.")
    if (shared := massacre.unanimous(battle)) in ("disperse", "bring-forward") and shared:
        return words.OUTCOME_MEANINGS[shared]
    if _is_futile(battle):
        return say("{count} rounds have passed with no harm done.", count=FUTILE_ROUNDS)
    return None


def _is_futile(battle: Battle) -> bool:
    if battle.state.round < FUTILE_ROUNDS:
        return False
    futile = 0
    for command, result in battle.context.history.results():
        if result.get("battle") != battle.name:
            continue
        if any(beat["kind"] in ("harm", "best-harm") and beat["amount"] for beat in result["beats"]):
            return False
        if (futile := futile + (command["do"] == "reveal")) == FUTILE_ROUNDS:
            return True
    return False


def _wants_a_battle(context: MovesContext) -> bool:
    """None has been fought, or the last was a massacre whose victims fought back."""
    for command, result in context.history.results():
        if any(beat["kind"] == "fought-back" for beat in result.get("beats", ())):
            return True
        if command["do"] == "begin":
            return False
    return True


def between_battles(context: MovesContext) -> Suggestion:
    players = [each for each in unengaged(context) if context.state.combatants[each].side != "neutral"]
    if not is_contested(context, players):
        return ending(context)
    if not _wants_a_battle(context):
        return ending(context, say("The last battle is over. Begin another, or end the fight."))
    return Suggestion(
        command={"do": "begin", "move": "cat-and-mouse", "roles": {"players": players}},
        label=say("Begin: {move}", move=words.MOVES["cat-and-mouse"]),
        why=say("No battle is running. Begin one first."),
        automatic=False,
    )
