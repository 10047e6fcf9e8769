"""`begin`: a new battle, whose members may be handed over from another."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from msgspec import UNSET, UnsetType

from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.actions.running_gunfight import (
    NO_RULES,
    GivenRoles,
    HandedOver,
    gunfight_report,
    start_gunfight,
)
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import LEADS, ROLES, AnyMove, Lead, Move, Role
from phasekeeper.games.battle_moves.model.state import MovesContext, new_round
from phasekeeper.games.battle_moves.rules.battle import (
    Battle,
    all_battles,
    already_in_battle,
    unengaged,
    with_squads,
)
from phasekeeper.games.battle_moves.rules.cat_and_mouse import followed_breaks, pursuits
from phasekeeper.games.battle_moves.rules.chase import may_switch, switch_is_offered
from phasekeeper.games.battle_moves.rules.commands import BattleCommand, options_from
from phasekeeper.games.battle_moves.rules.groups import group_under
from phasekeeper.games.battle_moves.rules.narration import positions_line
from phasekeeper.games.battle_moves.rules.rounds import hand_over
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import named_options, require_standing
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen

Roles = dict[Role, list[str]]

_ABOUT: dict[Move, Text] = {
    "massacre": say("One side attacks people who are in no state to give battle."),
    "cat-and-mouse": say("Everyone stalks everyone, from cover to cover."),
    "hunters-chase": say("One side runs, and the other runs it down."),
}
_LEADS = options_from(
    words.LEADS, {lead: say("The prey start at {position}.", position=at) for lead, at in LEADS.items()}
)
_LEAD = field("lead", "choice", say("The prey's lead"), options=_LEADS, required=True, default="same-room")
_AS_ONE = [
    field(
        "npcs_choose_as_one",
        "toggle",
        say("A side's NPCs choose as one"),
        hint=say("One choice, one budget and one position. Each keeps its own harm, armor and weapon."),
        default=True,
    ),
    field(
        "npcs_as_one",
        "toggle",
        say("A side's NPCs are tokens of one gang"),
        hint=say("The first stands for them all. The others take on its harm, and fall with it."),
        default=False,
        advanced=True,
    ),
]


class Begun(HandedOver):
    #: A running gunfight has neither.
    roles: Roles | None = None
    lead: Lead | UnsetType | None = UNSET
    squads: list[list[str]] = []


class Begin(BattleCommand[Begun], kw_only=True):
    names = ("begin",)

    move: AnyMove
    roles: GivenRoles | None = None
    lead: Lead = "same-room"
    npcs_as_one: bool = False
    npcs_choose_as_one: bool = False
    keep_positions: bool = False

    @classmethod
    def offers(cls, context: MovesContext) -> Iterator[Offer]:
        if not context.is_gm or len(free := unengaged(context)) < 2:
            return
        everyone, options = context.state.combatants, named_options(context, free)
        first_side = [each for each in free if everyone[each].side == everyone[free[0]].side]
        npc_sides = [everyone[each].side for each in free if everyone[each].kind == "npc"]
        for move, roles in ROLES.items():
            casts = (
                [free] if len(roles) == 1 else [first_side, [each for each in free if each not in first_side]]
            )
            fields = [
                field(f"roles.{role}", "choices", words.ROLES[role], options=options, required=True,
                      min=3 - len(roles), default=cast)
                for role, cast in zip(roles, casts, strict=True)
            ]  # fmt: skip
            if len(roles) == 2:
                fields[1]["swaps_with"] = fields[0]["name"]
            if move == "hunters-chase":
                fields.append(_LEAD)
            if len(set(npc_sides)) < len(npc_sides):
                fields += _AS_ONE
            command, label = {"do": "begin", "move": move}, say("Begin: {move}", move=words.MOVES[move])
            yield offer(
                command, label, "correction" if context.state.battles else "flow", *fields, hint=_ABOUT[move]
            )

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        for prey, hunters in pursuits(battle):
            name, roles = battle.context.names(prey), {"hunters": hunters, "prey": prey}
            carried = say("Their positions here are added to their starting ones.")
            command = {"do": "begin", "move": "hunters-chase", "roles": roles}
            yield offer(command, say("Chase {name}", name=name), "flow", _LEAD, hint=carried)
            command = {"do": "running-gunfight", "roles": roles}
            yield offer(command, say("Running gunfight with {name}", name=name), "flow", hint=NO_RULES)
        if switch_is_offered(battle):
            keep = field("keep_positions", "toggle", say("Keep the positions"), default=True, house=True)
            command = {"do": "begin", "move": "cat-and-mouse", "roles": {"players": battle.standing()}}
            hint = say("For when the prey shoot back.")
            yield offer(command, say("Switch to cat and mouse"), "aside", keep, hint=hint)

    def run(self, context: MovesContext) -> Begun:
        context.require_running()
        if (move := self.move) == "running-gunfight":
            battle, positions, leaving = start_gunfight(context, self.battle, self.roles or [])
            return Begun(**battle.summary(), positions=positions, handed_over=leaving)
        roles = self._cast(context, move)
        everyone = _everyone(roles)
        sources = [each for each in all_battles(context) if set(each.members()) & set(everyone)]
        handed_over = [each for source in sources for each in source.members() if each in everyone]
        for source in sources:
            _check_hand_over(source, move, roles)
        name = self._free_name(context, sources)
        earlier = {each: source.squad(each)[0] for source in sources for each in source.members()}
        for source in sources:
            hand_over(source, [each for each in source.members() if each in everyone])

        roles = {role: self._leaders(context, members) for role, members in roles.items()}
        if len(_everyone(roles)) < 2 or not all(roles.values()):
            reason = say(
                "A battle needs two or more, and someone in each role: {roles}.", roles=", ".join(roles)
            )
            raise Refusal("invalid", reason)
        squads = [squad for members in roles.values() for squad in self._squads(context, members, earlier)]
        if squads == [_everyone(roles)]:
            raise Refusal("invalid", say("These NPCs would all choose as one, with nobody to fight."))
        for role, members in roles.items():
            for member in members:
                combatant = context.state.combatants[member]
                held = combatant.position if member in handed_over else 0
                combatant.position, combatant.in_sight = self._starting_position(context, role, held), True
        context.state.battles[name] = new_round(move, 1, roles, squads)
        battle, lead = Battle(context, name), self.lead if move == "hunters-chase" else None
        for first, *_ in squads:
            battle.place(first, battle.position(first))
        battle.beats += [beat for source in sources for beat in source.beats]
        return Begun(
            **battle.summary(),
            positions=battle.positions(),
            handed_over=handed_over,
            roles=roles,
            lead=lead,
            squads=squads,
        )

    def _cast(self, context: MovesContext, move: Move) -> Roles:
        given: dict[str, list[str]] = (
            {ROLES[move][0]: self.roles} if isinstance(self.roles, list) else self.roles or {}
        )
        if not given and move == "hunters-chase":
            breaks = [each for battle in all_battles(context) for each in followed_breaks(battle).items()]
            if len(breaks) == 1:
                given = {"hunters": breaks[0][1], "prey": [breaks[0][0]]}
        for named in given:
            if named not in ROLES[move]:
                raise unknown(say("role"), named, ROLES[move])
        roles = {role: given.get(role, []) for role in ROLES[move]}
        for member, times in Counter(_everyone(roles)).items():
            require_standing(context, member)
            if times > 1:
                reason = say("{name} can have only one role.", name=context.name(member))
                raise Refusal("invalid", reason, path=["roles", ROLES[move][-1]])
        cast = _everyone(roles)
        # Those of a squad who are given no role go with the rest of it.
        return {
            role: [each for each in with_squads(context, members) if each in members or each not in cast]
            for role, members in roles.items()
        }

    def _free_name(self, context: MovesContext, sources: list[Battle]) -> str:
        # In a hand-over, `battle` may name the one that they come from instead.
        if self.battle is None or any(self.battle == source.name for source in sources):
            numbered = (self.move if number == 1 else f"{self.move}-{number}" for number in count(1))
            return next(each for each in numbered if each not in context.state.battles)
        if self.battle in context.state.battles:
            raise Refusal("invalid", say('There is already a battle "{name}".', name=self.battle))
        return self.battle

    def _leaders(self, context: MovesContext, members: list[str]) -> list[str]:
        """With `npcs_as_one`, the first NPC of each side leads the rest. Otherwise each is a group of its own."""
        by_side: dict[str, str] = {}
        leaders = []
        for member in members:
            combatant = context.state.combatants[member]
            grouped = self.npcs_as_one and combatant.kind == "npc" and not combatant.hidden
            leader = by_side.setdefault(combatant.side, member) if grouped else member
            if leader == member:
                combatant.part_of = None
                leaders.append(member)
            else:
                group_under(context.state.combatants, member, leader)
        return leaders

    def _squads(self, context: MovesContext, members: list[str], earlier: dict[str, str]) -> list[list[str]]:
        """`earlier` has the first of each one's squad in the battle that they come from."""
        found: dict[tuple[str, str], list[str]] = {}
        for member in members:
            combatant = context.state.combatants[member]
            by_side = self.npcs_choose_as_one and combatant.kind == "npc" and not combatant.hidden
            key = ("side", combatant.side) if by_side else ("squad", earlier.get(member, member))
            found.setdefault(key, []).append(member)
        return [squad for squad in found.values() if len(squad) > 1]

    def _starting_position(self, context: MovesContext, role: Role, held: int) -> int:
        if self.move != "hunters-chase":
            return held if self.keep_positions else 0
        carried = held if context.state.options.carry_negative_position else max(held, 0)
        return carried + (LEADS[self.lead] if role == "prey" else 0)

    def tell_own(self, context: MovesContext, result: Begun) -> Begun:
        return Begun(
            **summary_seen(context, result),
            positions=entries_seen(context, result.positions),
            handed_over=those_seen(context, result.handed_over),
            roles=result.roles and {role: those_seen(context, them) for role, them in result.roles.items()},
            lead=result.lead,
            squads=[seen for squad in result.squads if len(seen := those_seen(context, squad)) > 1],
        )

    def report_own(self, context: MovesContext, result: Begun) -> Report:
        if result.roles is None:
            return gunfight_report(context, result)
        lines = [
            line(say("{role}: {names}.", role=words.ROLES[role], names=context.names(members)))
            for role, members in result.roles.items()
            if members
        ]
        lines += [
            line(say("{names} choose as one.", names=context.names(squad)), "note") for squad in result.squads
        ]
        if lead := result.lead:
            lines.append(
                line(say("The prey's lead: {lead}, +{amount}.", lead=words.LEADS[lead], amount=LEADS[lead]))
            )
        if lead and result.handed_over:
            carried = say("Positions from cat and mouse are added.")
            if not context.state.options.carry_negative_position:
                carried = say("Positions from cat and mouse are added, unless negative (house).")
            lines.append(line(carried, "note"))
        title = say("{move} begins", move=words.MOVES[result.move])
        return report(title, *lines, *positions_line(context, result.positions))


def _everyone(roles: Roles) -> list[str]:
    return [each for members in roles.values() for each in members]


def _check_hand_over(source: Battle, move: Move, roles: Roles) -> None:
    """A break can become a chase, and a chase cat and mouse. Nobody else may leave one battle for another."""
    leaving = [each for each in _everyone(roles) if each in source.members()]
    if move == "hunters-chase":
        fleeing = [each for each in source.state.breaks if each in roles["prey"]]
        following = [each for breaker in fleeing for each in source.state.breaks[breaker]]
        allowed = [
            *(each for each in with_squads(source.context, fleeing) if each in roles["prey"]),
            *(each for each in with_squads(source.context, following) if each in roles["hunters"]),
        ]
    else:
        both_sides = {source.role_of(each) for each in leaving} == set(source.state.roles)
        allowed = leaving if move == "cat-and-mouse" and may_switch(source) and both_sides else []
    for member in leaving:
        if member not in allowed:
            raise already_in_battle(source.context, member)
    source.require_stage("terrain", "choosing", "resolved")
