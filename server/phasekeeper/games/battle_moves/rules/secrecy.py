"""Beats and choices as a viewer may know them, with nobody hidden in any."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from phasekeeper.engine.context import Context
from phasekeeper.games.battle_moves.model.results import BattleResult, Beat, OfBattle
from phasekeeper.games.battle_moves.model.state import SealedChoice
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen


def choice_seen(context: Context, choice: SealedChoice) -> SealedChoice:
    return replace(choice, target=None) if choice.target and not context.sees(choice.target) else choice


def choices_seen(context: Context, choices: Mapping[str, SealedChoice]) -> dict[str, SealedChoice]:
    return {name: choice_seen(context, choice) for name, choice in entries_seen(context, choices).items()}


def _beat_seen(context: Context, beat: Beat) -> Beat | None:
    if beat.members is not None:
        members = those_seen(context, beat.members)
        # To say that one fires together would give a hidden shooter away.
        fewest = 2 if beat.kind == "together" else 1
        return Beat(beat.kind, members=members) if len(members) >= fewest else None
    harms = beat.terms is not None
    if beat.target and not context.sees(beat.target):
        return replace(beat, target=None) if context.sees(beat.actor) and not harms else None
    if context.sees(beat.actor):
        return beat
    return Beat("unseen-harm", target=beat.target, amount=beat.amount, out=beat.out) if harms else None


def beats_seen(context: Context, beats: Iterable[Beat]) -> list[Beat]:
    return [told for beat in beats if (told := _beat_seen(context, beat))]


def summary_seen(context: Context, result: BattleResult) -> OfBattle:
    beats, members = beats_seen(context, result.beats), those_seen(context, result.members)
    return OfBattle(beats=beats, battle=result.battle, move=result.move, members=members)
