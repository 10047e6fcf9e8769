"""Keeps the fight's combatants and the tracker's the same. The mark says who was in both last time.

A combatant is a character, and a token only stands for it: the token can be remade, or teleported.
"""

from typing import NamedTuple

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.service.foundry.arrivals import arrival
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import CombatToken, one_for_each_character


class Membership(NamedTuple):
    #: By combatant, the token that stands for it.
    cast: dict[str, CombatToken]
    #: Tokens to put back into the combat, and to take out of it.
    enlist: list[str]
    dismiss: list[str]
    #: For the next mark.
    members: list[str]


def _spare(token: CombatToken) -> str:
    """How the mark lists a further token of a character who is already in the fight."""
    return digest("spare", token.uuid)


def _choose(exchange: Exchange, combatant: Json, tokens: list[CombatToken]) -> CombatToken:
    """Of one character's tokens, the one that it had, unless a new one has turned up on another scene."""
    had = next((token for token in tokens if token.uuid == combatant["external_id"]), None)
    if had is None:
        return one_for_each_character(tokens)[0]
    mark = exchange.mark
    for token in tokens:
        new = mark["seq"] >= 0 and not {digest(token.uuid), _spare(token)} & {*mark["members"]}
        if new and token.sent["on_scene"] != had.sent["on_scene"]:
            return token
    return had


def _cast(exchange: Exchange, tokens: list[CombatToken]) -> dict[str, CombatToken]:
    combatants, cast = exchange.encounter.state["combatants"], {}
    free = {token.uuid: token for token in tokens}
    for actor, combatant in combatants.items():
        own = [
            token
            for token in free.values()
            if token.character == combatant["character"]
            or (token.uuid == combatant["external_id"] and not token.linked)
        ]
        if own:
            cast[actor] = free.pop(_choose(exchange, combatant, own).uuid)
    # An unlinked token that was remade has a new UUID, but brings its stamps along.
    for actor in [actor for actor in combatants if actor not in cast]:
        for token in free.values():
            if token.was(combatants[actor]["character"], exchange.live.id):
                cast[actor] = free.pop(token.uuid)
                break
    return cast


def _hand_over(exchange: Exchange, actor: str, token: CombatToken) -> None:
    """Has a new token stand for a combatant, where that token is."""
    name = exchange.name(actor)
    command = {
        "do": "set",
        "actor": actor,
        "external_id": token.uuid,
        "name": token.name,
        "hidden": token.hidden,
    }
    remarks = [say("Another token now stands for {name}.", name=name)]
    if refusal := exchange.attempt(command | {"at": None} | token.entrance, remarks=remarks):
        exchange.attempt(command | {"at": None}, remarks=remarks)
        exchange.tell(say("{name} has no place on the map. {reason}", name=name, reason=refusal.reason))
    exchange.differences += remarks


def _departure(exchange: Exchange, token: CombatToken) -> tuple[str, Json | None]:
    """The character that a token is, and how it left this fight if it has been in it."""
    present = {each["character"] for each in exchange.encounter.state["combatants"].values()}
    gone = {
        character: each for character, each in exchange.live.departed().items() if character not in present
    }
    if token.character in gone or token.linked:
        return token.character, gone.get(token.character)
    stamped = token.sheet.stamp.of(exchange.live.id)
    for character, departure in gone.items():
        # A copy that was made before the last wound is somebody else.
        current = departure["hidden"] or pick(stamped, *departure["values"]) == departure["values"]
        if token.uuid == departure["external_id"] or (current and token.was(character, exchange.live.id)):
            return character, departure
    return token.character, None


def _admit(exchange: Exchange, token: CombatToken) -> str | None:
    """Gives the newcomer's id, if the rules let it in."""
    state, rules = exchange.encounter.state, exchange.encounter.rules
    character, departure = _departure(exchange, token)
    try:
        spec = token.combatant(exchange.later.pack) | {"character": character}
    except Refusal as unfit:
        exchange.problems.append(token.problem(unfit.reason))
        return None
    fresh = exchange.recruiter.fresh(token.profile(exchange.later.pack))
    arrived = arrival(token, spec, fresh, rules, exchange.campaign, departure)
    # A PC's deck goes by its id, so one who returns has the same id, and nobody else is given it.
    taken = [*state["combatants"], *(each["actor"] for each in exchange.live.departed().values())]
    returns = departure and departure["actor"] not in state["combatants"]
    actor: str = departure["actor"] if departure and returns else token.fresh_id(taken)
    command = (
        arrived.spec
        | {"do": "add", "actor": actor}
        | ({"carried": arrived.carried} if arrived.carried else {})
    )
    if refusal := exchange.take(token, arrived.seen, command, arrived.remarks):
        exchange.problems.append(
            token.problem(say("{name}: {reason}", name=token.name, reason=exchange.cause_of(refusal)))
        )
        return None
    exchange.differences.append(say("{name} has come into the fight.", name=token.name))
    return actor


def _ask_about_the_absent(exchange: Exchange, actor: str, uuid: str) -> bool:
    """For one that an undo has brought back. Gives whether it is still waiting for its token."""
    name = exchange.name(actor)
    keep = exchange.ask(
        digest(uuid, "absent"),
        "absent",
        uuid,
        say("{name} is in the fight, but has no token in the combat.", name=name),
        say("Take them out of the fight"),
        say("Keep them, off the map"),
    )
    if keep == "foundry":
        exchange.attempt({"do": "remove", "actor": actor})
    elif keep == "service":
        exchange.attempt({"do": "set", "actor": actor, "external_id": None, "at": None})
    return keep is None


def follow_members(exchange: Exchange, tokens: list[CombatToken]) -> Membership:
    before, running = set(exchange.mark["members"]), not exchange.encounter.state["ended"]
    roll = Membership(_cast(exchange, tokens), [], [], [])
    recast = {exchange.encounter.state["combatants"][actor]["external_id"] for actor in roll.cast}
    listed = exchange.ids()

    def is_foundrys_doing(uuid: str, arrived: bool) -> bool:
        if exchange.verdict:
            return exchange.verdict == "foundry"
        return (digest(uuid) in before) != arrived

    for uuid, actor in listed.items() if running else ():
        name = exchange.name(actor)
        if actor in roll.cast:
            continue
        if not is_foundrys_doing(uuid, arrived=False):
            if _ask_about_the_absent(exchange, actor, uuid):
                roll.enlist.append(uuid)
        elif not exchange.attempt({"do": "remove", "actor": actor}):
            exchange.differences.append(say("{name} has left the fight.", name=name))
    for actor, token in roll.cast.items() if running else ():
        # Once stamped, it stays the combatant's token even if this is undone, or undo could never get past it.
        if listed.get(token.uuid) != actor and not token.is_stamped_by(exchange.live.id):
            _hand_over(exchange, actor, token)

    playing = {token.character: token for token in roll.cast.values()}
    strangers = [token for token in tokens if token not in roll.cast.values()]
    for token in sorted(strangers, key=lambda each: (each.hidden, not each.sent["on_scene"])):
        relinked = token.uuid in listed and token.uuid not in recast
        if token.character in playing:
            roll.members.append(_spare(token))
            exchange.problems.append(token.spare_of(playing[token.character]))
        elif not (relinked or is_foundrys_doing(token.uuid, arrived=True)):
            roll.dismiss.append(token.uuid)
        elif running and (newcomer := _admit(exchange, token)):
            roll.cast[newcomer] = playing[token.character] = token
    roll.members.extend(map(digest, [*(token.uuid for token in roll.cast.values()), *roll.dismiss]))
    roll.members.sort()
    return roll
