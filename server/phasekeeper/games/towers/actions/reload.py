"""Filling one gun."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from phasekeeper.engine.declaring import Word
from phasekeeper.engine.offers import Field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.notes import Reloaded
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import weapon_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import weapon_field
from phasekeeper.games.towers.rules.ruling import Ruling


def _missing(me: Combatant) -> dict[str, int]:
    """By gun, how many shots it has both room and spare rounds for."""
    return {
        name: min(shots - me.ammo[name], me.spare.get(name, shots)) for name, shots in me.full_ammo.items()
    }


class Reload(Action, kw_only=True):
    pack_kind = "reload"

    #: Left out, the emptiest.
    weapon: Word | None = None

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        if any(room > 0 for room in _missing(play.state.combatants[actor]).values()):
            yield cls(do=do, actor=actor)

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        command = plans[0].command
        me = play.state.combatants[command.actor]
        gun = weapon_field(me, [name for name, room in _missing(me).items() if room > 0])
        return [{**gun, "default": command.weapon_used}, *super().fields(play, plans, placed)]

    @property
    def weapon_used(self) -> str | None:
        return self.weapon

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        me = play.state.combatants[self.actor]
        missing = _missing(me)
        name = self.weapon or max(missing, key=missing.__getitem__, default=None)
        if name is None or weapon_of(play, me, name).shots is None:
            raise Refusal("invalid", say("There is no gun to reload."))
        if me.spare.get(name) == 0:
            ruling.refuse(
                Refusal(
                    "out-of-ammo",
                    say("There is nothing left to load {weapon} with.", weapon=me.weapons[name].name),
                )
            )
        return Action.planned(replace(self, weapon=name), play, ruling)

    def describe(self, result: Acted) -> None:
        result.weapon = self.weapon

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        me = play.state.combatants[self.actor]
        # The GM may have taken the gun away while the action was paused.
        if self.weapon is None or (shots := me.full_ammo.get(self.weapon)) is None:
            return
        if spare := me.spare.get(self.weapon):
            loaded = max(_missing(me)[self.weapon], 0)
            shots, me.spare = me.ammo[self.weapon] + loaded, {**me.spare, self.weapon: spare - loaded}
        play.spent.append((self.actor, "reloads", int(me.ammo[self.weapon] < shots)))
        me.ammo = {**me.ammo, self.weapon: shots}
        weapon = me.weapons[self.weapon]
        play.notes.append(Reloaded(self.actor, weapon.name, shots, bool(weapon.thrown)))
