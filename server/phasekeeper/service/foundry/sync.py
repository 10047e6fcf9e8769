"""Brings Foundry and the fight into agreement.

The module sends what its documents hold, never what happened to them. So a lost message costs nothing: the
next sync finds the same differences.
"""

from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.acknowledgements import Synced, Writes
from phasekeeper.service.foundry.cards import cards_since
from phasekeeper.service.foundry.comparison import Comparison
from phasekeeper.service.foundry.drags import judge_positions, travelling
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.icons import condition_names, icon_write, take_icons
from phasekeeper.service.foundry.judging import judge
from phasekeeper.service.foundry.marks import is_ahead, proof_of
from phasekeeper.service.foundry.members import follow_members
from phasekeeper.service.foundry.places import PLACE
from phasekeeper.service.foundry.scene import check_ruler, follow_doors, follow_map
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.taking import settle_maxima, take_edits
from phasekeeper.service.foundry.tokens import CombatToken
from phasekeeper.service.foundry.tracker import Tracker
from phasekeeper.service.foundry.writes import WriteBack
from phasekeeper.service.live_encounter import LiveEncounter


def reconcile(live: LiveEncounter, sent: Json) -> Synced:
    exchange = Exchange(live, sent)
    encounter, mark = live.encounter, sent["mark"]
    if live.setup.get("campaign") != sent["world"]:
        halt = say("This fight belongs to another world, of which this one is a copy. Start a new one here.")
        return _standing(exchange) | {"halt": halt, "stranded": True, "members": []}
    if is_ahead(mark, encounter.log):
        exchange.verdict = _ask_which_is_right(exchange)
        if exchange.verdict is None:
            return _standing(exchange) | {"halt": exchange.questions[0]["text"]}
    elif encounter.state["ended"] and mark["seq"] == encounter.seq:
        return _standing(exchange)
    return _bring_up_to_date(exchange)


def _ask_which_is_right(exchange: Exchange) -> str | None:
    text = say(
        "This world has seen more of the fight than the service has, as when a backup is restored. "
        "The clock and the decks go on from the service's step {seq}. Whose wounds and squares are right?",
        seq=exchange.encounter.seq,
    )
    key = digest("behind", exchange.mark["seq"], exchange.mark["timeline"])
    return exchange.ask(key, "behind", None, text, say("Foundry's"), say("The service's"))


def _follow_edits(exchange: Exchange, cast: dict[str, CombatToken]) -> list[Comparison]:
    state = exchange.encounter.state
    mirror = exchange.encounter.mirror()
    comparisons = [
        Comparison(exchange, token, actor, mirror["combatants"][actor]) for actor, token in cast.items()
    ]
    if state["ended"]:
        # Nothing more is asked, so whatever may be somebody's work is left as it is.
        for compared in comparisons:
            compared.undecided.update(
                field for field, shown in compared.shown.items() if compared.stamped.get(field) != shown
            )
        return comparisons
    judge_positions(comparisons, mirror)
    for compared in comparisons:
        placed, judged = compared.held["at"] is not None, (*travelling(compared), *compared.taken)
        for field in compared.shown:
            if field not in judged and (placed or field not in PLACE):
                judge(compared, field)
    for compared in comparisons:
        take_edits(compared)
        if not compared.taken:
            settle_maxima(compared)
    return comparisons


def _bring_up_to_date(exchange: Exchange) -> Synced:
    encounter, mark = exchange.encounter, exchange.mark
    # What the service did in the meantime is lost with the old timeline, or was shown as part of it.
    after = encounter.seq if exchange.verdict else mark["seq"]
    timeline = mark["timeline"] + bool(exchange.verdict)
    if not encounter.state["ended"]:
        follow_map(exchange)
    heading = exchange.heading
    roll = follow_members(exchange, [CombatToken(sent, heading) for sent in exchange.sent["tokens"]])
    comparisons = _follow_edits(exchange, roll.cast)
    doors, undecided = follow_doors(exchange), take_icons(exchange, roll.cast)

    mirror = encounter.mirror()
    tracker = Tracker(exchange, mirror)
    ranks = tracker.ranks()
    backs = [WriteBack(compared, mirror["combatants"][compared.actor]) for compared in comparisons]
    new_mark = mark | {
        "seq": encounter.seq,
        "proof": proof_of(encounter.log, encounter.seq),
        "timeline": timeline,
        "members": roll.members,
        "clocked": tracker.clocked,
        "ruler": check_ruler(exchange),
        "warned": exchange.warned,
        "turn": tracker.turn_key(),
        "ended": encounter.state["ended"],
    }
    conditions = {
        name: [*each.get("standing", {}).get("conditions", ())] for name, each in mirror["combatants"].items()
    }
    icons = (
        icon_write(exchange, name, token, conditions[name], undecided[name])
        for name, token in roll.cast.items()
    )
    writes: Writes = {
        "enlist": roll.enlist,
        "dismiss": roll.dismiss,
        "doors": doors,
        "profiles": [write for back in backs if (write := back.to_profile())],
        "combatants": [write for back in backs if (write := back.to_row(ranks))],
        "tokens": [write for back in backs if (write := back.to_token())],
        "sheets": [write for back in backs if (write := back.to_sheet())],
        "icons": [write for write in icons if write],
        "cards": cards_since(exchange, roll.cast, after, timeline),
        "turn": tracker.turn(roll.cast),
        "turn_starts": tracker.turn_starts(),
        "mark": new_mark if new_mark != mark else None,
    }
    return _standing(exchange, tracker, roll.cast) | {"writes": writes}


def _standing(
    exchange: Exchange, tracker: Tracker | None = None, cast: dict[str, CombatToken] | None = None
) -> Synced:
    encounter = exchange.encounter
    combatants = encounter.state["combatants"]
    tokens = {name: uuid for uuid, name in exchange.ids().items()}
    tokens |= {name: token.uuid for name, token in (cast or {}).items()}
    return {
        "seq": encounter.seq,
        "frame": exchange.heading.get("frame"),
        "grid": exchange.heading.get("grid"),
        "tracker": (tracker or Tracker(exchange, encounter.mirror())).follows,
        "members": [
            {"id": name, "token": uuid, "secret": combatants[name]["hidden"]} for name, uuid in tokens.items()
        ],
        "conditions": condition_names(exchange),
        "proposal": exchange.proposal,
        "questions": exchange.questions,
        "problems": exchange.problems,
        "notices": exchange.notices,
        "differences": exchange.differences,
        "halt": None,
        "stranded": False,
        "writes": None,
    }
