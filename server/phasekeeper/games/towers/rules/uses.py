"""Traits and actions that can be used only so often in a fight."""

from collections.abc import Iterable

from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.pack import PackAction, PackTrait
from phasekeeper.games.towers.model.rulebook import qualifies
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.ruling import Ruling


def limited_traits(play: Play, combatant: Combatant) -> dict[str, int]:
    """Those that it can still call on, with the uses left."""
    traits = {name: play.pack.traits[name] for name in combatant.traits}
    left = {name: (trait.uses or 0) - combatant.used.get(name, 0) for name, trait in traits.items()}
    return {
        name: left[name]
        for name, trait in traits.items()
        if left[name] > 0 and qualifies(combatant.stats, trait)
    }


def check_uses_left(combatant: Combatant, name: str, entry: PackAction | PackTrait, ruling: Ruling) -> None:
    if entry.uses is not None and entry.uses <= combatant.used.get(name, 0):
        ruling.refuse(Refusal("not-allowed", say("{name} has no uses left in this fight.", name=entry.name)))


def check_trait(play: Play, combatant: Combatant, name: str, ruling: Ruling) -> None:
    if (trait := play.pack.traits.get(name)) is None:
        raise unknown(say("trait"), name, combatant.traits)
    if name not in combatant.traits or not qualifies(combatant.stats, trait):
        ruling.refuse(Refusal("missing-trait", say("That needs {trait}.", trait=trait.name)))


def check_called_on(play: Play, combatant: Combatant, traits: Iterable[str], ruling: Ruling) -> None:
    for name in traits:
        check_trait(play, combatant, name, ruling)
        check_uses_left(combatant, name, play.pack.traits[name], ruling)


def spend(combatant: Combatant, names: Iterable[str]) -> None:
    for name in names:
        combatant.used = {**combatant.used, name: combatant.used.get(name, 0) + 1}
