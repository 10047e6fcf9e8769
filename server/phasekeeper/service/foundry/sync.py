"""Brings Foundry and the fight into agreement.

The module sends what its documents hold, never what happened to them. So a lost message costs nothing: the
next sync finds the same differences.
"""

from phasekeeper.core.context import Context
from phasekeeper.core.ruleset import Mirror
from phasekeeper.core.text import say
from phasekeeper.core.values import Json
from phasekeeper.service.foundry.cards import cards_since
from phasekeeper.service.foundry.comparison import Comparison
from phasekeeper.service.foundry.drags import judge_position
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.marks import is_ahead, proof_of
from phasekeeper.service.foundry.members import follow_members
from phasekeeper.service.foundry.scene import check_ruler, follow_doors, follow_map
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import Token
from phasekeeper.service.foundry.writes import WriteBack
from phasekeeper.service.table import Table

#: Game systems that keep something else in a combatant's `initiative`.
_OWN_INITIATIVE = ("pbta",)


def reconcile(table: Table, sent: Json) -> Json:
    exchange = Exchange(table, sent)
    encounter, mark = table.encounter, sent["mark"]
    if table.setup.get("campaign") != sent["world"]:
        halt = say("This fight belongs to another world, of which this one is a copy. Start a new one here.")
        return _standing(exchange) | {"halt": halt, "stranded": True, "members": []}
    if is_ahead(mark, encounter.log):
        question = _ask_which_is_right(exchange)
        exchange.verdict = exchange.answers.get(question["key"])
        if exchange.verdict is None:
            return _standing(exchange) | {"halt": question["text"], "questions": [question]}
    elif encounter.state["ended"] and mark["seq"] == encounter.seq:
        return _standing(exchange)
    writes = _write_backs(exchange)
    return _standing(exchange) | {"writes": writes}


def _ask_which_is_right(exchange: Exchange) -> Json:
    text = say(
        "This world has seen more of the fight than the service has, as when a backup is restored. "
        "The clock and the decks go on from the service's step {seq}. Whose wounds and squares are right?",
        seq=exchange.encounter.seq,
    )
    return {
        "key": digest("behind", exchange.mark["seq"], exchange.mark["timeline"]),
        "kind": "behind",
        "token": None,
        "text": text,
        "foundry": say("Foundry's"),
        "service": say("The service's"),
    }


def _maxima(exchange: Exchange) -> dict[str, Json]:
    encounter = exchange.encounter
    combatants = encounter.rules.view(Context(encounter.state, encounter.ground))["combatants"]
    return {
        name: {gauge["name"]: gauge["max"] for gauge in each["gauges"]} for name, each in combatants.items()
    }


def _take_edits(exchange: Exchange, tokens: list[Token]) -> list[Comparison]:
    ids, state = exchange.ids(), exchange.encounter.state
    mirror = exchange.encounter.rules.mirror(state)
    comparisons = [
        Comparison(exchange, token, ids[token.uuid], mirror["combatants"][ids[token.uuid]])
        for token in tokens
        if token.uuid in ids
    ]
    if state["ended"]:
        for compared in comparisons:
            compared.undecided.update(filter(compared.is_edited, compared.shown))
        return comparisons
    maxima = _maxima(exchange)
    for compared in comparisons:
        for field in compared.shown:
            if field == "at":
                judge_position(compared, mirror)
            elif field == "elevation" and exchange.regridded and compared.is_edited(field):
                compared.taken[field] = compared.shown[field]
            else:
                compared.judge(field, maxima[compared.actor].get(field))
    for compared in comparisons:
        compared.correct()
    return comparisons


def _is_clocked(exchange: Exchange, mirror: Mirror) -> bool:
    return bool(exchange.mark["clocked"] or mirror["order"])


def _tracker(exchange: Exchange, mirror: Mirror) -> Json:
    """Which of the tracker's own values follow the fight."""
    turns = exchange.sent["mirror_turns"] and _is_clocked(exchange, mirror)
    return {"turns": turns, "ranks": turns and exchange.sent["system"] not in _OWN_INITIATIVE}


def _write_backs(exchange: Exchange) -> Json:
    encounter, mark = exchange.encounter, exchange.mark
    # What the service did in the meantime is lost with the old timeline, or was shown as part of it.
    after = encounter.seq if exchange.verdict else mark["seq"]
    timeline = mark["timeline"] + bool(exchange.verdict)
    if not encounter.state["ended"]:
        follow_map(exchange)
    tokens = [Token(sent, exchange.pixels) for sent in exchange.sent["tokens"]]
    roll = follow_members(exchange, tokens)
    comparisons = _take_edits(exchange, tokens)
    doors = follow_doors(exchange)

    combatants, mirror = encounter.state["combatants"], encounter.rules.mirror(encounter.state)
    public = [name for name in mirror["order"] if not combatants[name]["hidden"]]
    tracker, maxima = _tracker(exchange, mirror), _maxima(exchange)
    ranks = {name: len(public) - place for place, name in enumerate(public)} if tracker["ranks"] else None
    up = combatants[mirror["up"]]["external_id"] if mirror["up"] in public else None
    backs = [WriteBack(compared, mirror["combatants"][compared.actor]) for compared in comparisons]
    new_mark = mark | {
        "seq": encounter.seq,
        "proof": proof_of(encounter.log, encounter.seq),
        "timeline": timeline,
        "members": roll.members,
        "clocked": _is_clocked(exchange, mirror),
        "ruler": check_ruler(exchange),
    }
    return {
        "enlist": roll.enlist,
        "dismiss": roll.dismiss,
        "doors": doors,
        "combatants": [write for back in backs if (write := back.to_row(ranks))],
        "tokens": [write for back in backs if (write := back.to_token())],
        "sheets": [write for back in backs if (write := back.to_sheet(maxima[back.compared.actor]))],
        "cards": cards_since(exchange, after, timeline),
        "turn": {"round": mirror["round"], "up": up} if tracker["turns"] else None,
        "mark": new_mark if new_mark != mark else None,
    }


def _standing(exchange: Exchange) -> Json:
    encounter = exchange.encounter
    combatants = encounter.state["combatants"]
    return {
        "seq": encounter.seq,
        "frame": exchange.heading.get("frame"),
        "grid": exchange.heading.get("grid"),
        "tracker": _tracker(exchange, encounter.rules.mirror(encounter.state)),
        "members": [
            {"id": name, "token": uuid, "secret": combatants[name]["hidden"]}
            for uuid, name in exchange.ids().items()
        ],
        "proposal": exchange.proposal,
        "questions": exchange.questions,
        "problems": exchange.problems,
        "notices": exchange.notices,
        "differences": exchange.differences,
        "halt": None,
        "stranded": False,
        "writes": None,
    }
