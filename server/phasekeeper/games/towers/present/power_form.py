"""The form in which a GM makes a power. It asks only what the answers so far leave open."""

from phasekeeper.engine import limits
from phasekeeper.engine.forms import folded
from phasekeeper.engine.offers import Field, field, option
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import entries_of
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.stats import NO_STAT
from phasekeeper.games.towers.present.stat_fields import stat_options
from phasekeeper.games.towers.rules.mana import TYPE_NAMES

_USUAL = PackAction()


def _price() -> list[Field]:
    types = [option(kind, name) for kind, name in TYPE_NAMES.items() if kind != "any"]
    return [
        field("cost", "number", say("Phases"), min=0, required=True),
        field("mana", "number", say("Mana"), min=0),
        field("mana_type", "choice", say("Mana type"), options=types, blank=say("Any"), narrow=True),
        field("uses", "number", say("Uses in a fight"), min=1, hint=say("Leave it empty for no limit.")),
    ]


def _aim() -> list[Field]:
    targets = [
        option("enemy", say("An enemy")),
        option("ally", say("An ally, or oneself")),
        option("anyone", say("Anyone")),
        option("self", say("Oneself")),
        option("area", say("An area")),
    ]
    shapes = [option("burst", say("Burst")), option("cone", say("Cone")), option("line", say("Line"))]
    sides = [
        option("all", say("Everyone")),
        option("enemies", say("Enemies")),
        option("allies", say("Allies")),
    ]
    sizes = (("burst", say("Radius"), 0), ("cone", say("Length"), 1), ("line", say("Length"), 1))
    in_area = {"target": ["area"]}
    return [
        field("target", "choice", say("Target"), options=targets, required=True, narrow=True, heading=say("Aim")),
        field(
            "area", "choice", say("Shape"), options=shapes, required=True, narrow=True, is_key=True,
            only_with=in_area,
        ),
        *(
            field(
                f"area.{shape}", "number", label, min=least, max=limits.AREA, required=True,
                hint=say("In spaces."), only_with={"area": [shape]},
            )
            for shape, label, least in sizes
        ),
        field(
            "range", "number", say("Range"), min=0, default=_USUAL.range, hint=say("In spaces."),
            unless={"target": ["self"], "area": ["cone", "line"]},
        ),
        field(
            "affects", "choice", say("Affects"), options=sides, default=_USUAL.affects, required=True,
            only_with=in_area,
        ),
    ]  # fmt: skip


def _outcome(pack: Json) -> list[Field]:
    conditions = folded(entries_of(pack)("conditions"))
    attacks = stat_options(pack, "SA", "PA")
    resistances = [option(NO_STAT, say("Nothing")), *stat_options(pack, "ER", "IR")]
    return [
        field(
            "attack", "choice", say("Attack with"), options=attacks, blank=say("No flip"), narrow=True,
            heading=say("What it does"),
        ),
        field(
            "against", "choice", say("Against"), options=stat_options(pack, "PD", "ID"), narrow=True,
            default=_USUAL.against, required=True, only_after="attack",
        ),
        field("damage", "number", say("Damage"), min=0, hint=say("Leave it empty if it deals none.")),
        field(
            "resisted_by", "choice", say("Resisted by"), options=resistances, narrow=True,
            default=_USUAL.resisted_by, required=True, only_after="damage",
        ),
        field("heal", "number", say("Heals STUN"), min=0),
        field("heal_lethal", "number", say("Heals LETHAL"), min=0),
        field("push", "number", say("Push"), min=0, max=limits.AREA, hint=say("In spaces.")),
        field("inflict", "choices", say("Conditions given"), options=conditions),
        field("end", "choices", say("Conditions ended"), options=conditions),
    ]  # fmt: skip


def power_form(pack: Json) -> list[Field]:
    return [
        field("name", "text", say("Name"), required=True),
        *_price(),
        *_aim(),
        *_outcome(pack),
        field("keywords", "choices", say("Keywords"), options=folded(entries_of(pack)("keywords"))),
        field("provokes", "toggle", say("Provokes opportunity attacks")),
        field("text", "text", say("Description")),
    ]
