"""One of the pack's actions: the one legality check, which commands, previews, offers and the simulator all use."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from msgspec.structs import astuple, replace

from phasekeeper.engine.declaring import Id, Items, Word
from phasekeeper.engine.offers import Field, Offer, Role, offer
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.results import Acted, Overruled
from phasekeeper.games.towers.model.state import StepAhead
from phasekeeper.games.towers.rules import uses
from phasekeeper.games.towers.rules.attack_plan import AttackPlan, weapon_of
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import use_field
from phasekeeper.games.towers.rules.power_plan import PowerPlan
from phasekeeper.games.towers.rules.reports import action_report
from phasekeeper.games.towers.rules.ruling import Ruling, require_turn
from phasekeeper.games.towers.rules.secrecy import action_seen

#: The limited traits that a command calls on.
Use = Annotated[tuple[Word, ...], Items(single=True, unique=True)]


class ActionPlan(Record):
    #: With whatever was left to a default filled in.
    command: "PlannedAction"
    entry: PackAction
    cost: int
    costs: Sequence[Term]
    #: None if it costs only phases.
    price: uses.Price | None
    effects: Effects
    overruled: Sequence[Overruled]
    #: Whether the steps provoke, and whether the shot or reload at their end does.
    steps_provoke: bool
    deed_provokes: bool
    steps: Sequence[StepAhead] = ()
    attack: AttackPlan | None = None
    power: PowerPlan | None = None
    #: It is known to meet nobody and provoke nobody, as things stand.
    unhindered: bool = False
    #: Without steps, whom it is known to provoke, as things stand.
    provokes: Sequence[str] = ()

    def lands(self, play: Play) -> int:
        """The phase that its actor would then be on."""
        return (play.state.combatants[self.command.actor].next or play.state.phase) + self.cost


class PlannedAction(Flipping[Acted], kw_only=True):
    """A subclass gives one `kind` of the pack's actions its fields and its logic. `Action` carries it out."""

    who = "actor"
    pack_kind: ClassVar[str]
    role: ClassVar[Role | None] = None

    actor: Id
    overrule: bool | None = None
    use: Use | None = None

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        """Commands to try. The legal ones are offered."""
        yield cls(do=do, actor=actor)

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        """Of its offer, given the legal candidates' plans. `placed` says that a drag has chosen the square."""
        plan = plans[0]
        fields = use_field(
            play, play.state.combatants[plan.command.actor], play.pack.known_as[plan.command.do]
        )
        return [{**each, "advanced": not (plan.attack or plan.power)} for each in fields]

    @property
    def weapon_used(self) -> str | None:
        return None

    def price(self, entry: PackAction) -> tuple[int, int]:
        """In phases before any effects, and in mana."""
        return entry.cost, entry.mana

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        """Is called once the turn has been checked."""
        entry = play.pack.actions[self.do]
        phases, mana = self.price(entry)
        price = self._check_available(play, entry, mana, ruling)
        effects = self.effects(play)
        if self.use:
            self._check_not_wasted(play, self.use, effects, ruling)
        cost, costs = cost_of(entry, phases, effects)
        provokes = entry.provokes and "opportunity-attack" not in effects.waive
        # The ruling goes on adding to its list.
        overruled = ruling.overruled if ruling.overrules else ()
        return ActionPlan(self, entry, cost, costs, price, effects, overruled, False, provokes)

    def describe(self, result: Acted) -> None:
        """Adds its own fields to the result, before anything has happened."""

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        """What it does after its steps and any opportunity attacks. `plan` is None if things have changed."""

    def plan(self, play: Play) -> ActionPlan:
        play.require_running()
        ruling = Ruling(self.overrule)
        require_turn(play, self.actor, ruling)
        return self.planned(play, ruling)

    def legal(self, play: Play) -> ActionPlan | None:
        try:
            return self.plan(play)
        except Refusal:
            return None

    def effects(self, play: Play, armed: bool = True) -> Effects:
        me, name = play.state.combatants[self.actor], self.weapon_used
        weapon = weapon_of(play, me, name) if armed and name else None
        return play.effects_on(me, play.pack.known_as[self.do], weapon, self.use)

    def _check_not_wasted(self, play: Play, use: Sequence[str], effects: Effects, ruling: Ruling) -> None:
        """Nobody means to pay for a trait that changes nothing, as a rifle's does with a pistol."""
        for name in use:
            trait = play.pack.traits[name]
            # One that depends on the target may yet count against someone in an area.
            if uses.is_dear(trait) and name not in play.pack.traits_ask_facts:
                without = replace(self, use=tuple(each for each in use if each != name)).effects(play)
                if astuple(without) == astuple(effects):
                    reason = say("{trait} does nothing for this action.", trait=trait.name)
                    ruling.refuse(Refusal("not-allowed", reason))

    def _check_available(self, play: Play, entry: PackAction, mana: int, ruling: Ruling) -> uses.Price | None:
        """Whether the actor can take this action at all, whatever its target, and what that will cost it."""
        me = play.state.combatants[self.actor]
        if entry.trait:
            uses.check_trait(play, me, entry.trait, ruling)
        price = None
        if self.use or mana or entry.uses:
            uses.check_uses_left(play, me, self.do, entry, ruling)
            own = uses.Price((self.do,) if entry.uses else (), mana, entry.mana_type)
            price = uses.checked_price(play, me, self.use or (), ruling, self.weapon_used, own)
        if entry.only_with and entry.only_with not in me.conditions:
            reason = say("{name} isn't {condition}.", name=me.name, condition=entry.only_with)
            ruling.refuse(Refusal("not-allowed", reason))
        if entry.only_without and entry.only_without in me.conditions:
            reason = say("{name} is already {condition}.", name=me.name, condition=entry.only_without)
            ruling.refuse(Refusal("not-allowed", reason))
        return price

    @classmethod
    def plans_for(cls, play: Play, do: str, actor: str) -> Iterator[ActionPlan]:
        """Of the candidates that are legal."""
        return (plan for each in cls.candidates(play, do, actor) if (plan := each.legal(play)))

    @classmethod
    def offered_plans(cls, play: Play, do: str, actor: str) -> list[ActionPlan]:
        """Those that its offer is made from."""
        return list(cls.plans_for(play, do, actor))

    @classmethod
    def offer(cls, play: Play, command: Json, plans: Sequence[ActionPlan], placed: bool = False) -> Offer:
        """`plans` are legal ways to complete `command`: one for each target, if it has any."""
        plan = plans[0]
        made = offer(
            command,
            plan.entry.name,
            "turn",
            *cls.fields(play, plans, placed),
            cost=plan.cost,
            lands=plan.lands(play),
            preview=bool(plan.attack or plan.steps),
            house=plan.entry.house,
        )
        return {**made, "role": cls.role} if cls.role else made

    def seen(self, play: Play, result: Acted) -> Acted | None:
        return action_seen(play, result)

    def worded(self, play: Play, result: Acted) -> Report:
        return action_report(play, result)


def cost_of(entry: PackAction, base: int, effects: Effects) -> tuple[int, Sequence[Term]]:
    """An action that takes any time at all never drops below 1 phase."""
    return _cost(entry.name, entry.house, base, effects)


@lru_cache(maxsize=512)
def _cost(action: str, house: bool, base: int, effects: Effects) -> tuple[int, Sequence[Term]]:
    costs = [term(base, action, house), *effects.cost]
    return max(total(costs), min(base, 1)), costs


def first_legal(play: Play, commands: Iterable[PlannedAction], if_none: Refusal) -> ActionPlan:
    refusals = []
    for command in commands:
        try:
            return command.plan(play)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else if_none
