"""The form for a profile. What a bandit doesn't need takes a line, or is folded away."""

from phasekeeper.engine.forms import folded, form_of, headed
from phasekeeper.engine.offers import Field, Gift, Option, field, option
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import entries_of, label
from phasekeeper.games.towers.model.pack_actions import POWER
from phasekeeper.games.towers.model.pack_behaviors import STANDING_BEHAVIORS
from phasekeeper.games.towers.model.specs import HIGHEST_RANK, CarriedWeapon, Skill, TowersSpec
from phasekeeper.games.towers.model.stats import ASPECTS, RANK
from phasekeeper.games.towers.present.stat_fields import stat_fields, stat_options
from phasekeeper.games.towers.rules.mana import TYPE_NAMES


def _talent(name: str, trait: Json) -> Gift:
    gift: Gift = {"label": label(name, trait.get("name")), "hint": trait.get("text", "")}
    if trait.get("reminder"):
        gift["mark"] = say("Reminder only")
    return gift


def _class_fields(pack: Json) -> list[Field]:
    classes: list[Option] = [
        {
            **option(name, label(name, entry.get("name"))),
            "gives": [_talent(talent, pack["traits"][talent]) for talent in entry.get("talents", ())],
        }
        for name, entry in pack.get("classes", {}).items()
    ]
    which, rank = form_of(TowersSpec, only=("class_name", "class_rank"))
    fields: list[Field] = [
        {**which, "options": classes, "narrow": True},
        {**rank, "default": 1, "required": True, "only_after": "class", "counts": "class"},
    ]
    return fields if classes else []


def _trait_options(pack: Json) -> list[Option]:
    """Those that come with a class or an aura are folded, unless a ready-made profile has one on its own."""
    given = {talent for entry in pack.get("classes", {}).values() for talent in entry.get("talents", ())}
    given |= {trait["aura"]["gives"] for trait in pack.get("traits", {}).values() if trait.get("aura")}
    given -= {trait for entry in pack.get("profiles", {}).values() for trait in entry.get("traits") or ()}
    options = entries_of(pack)("traits")
    rare = sorted((each for each in options if each["value"] in given), key=lambda each: str(each["label"]))
    return [*(each for each in options if each["value"] not in given), *folded(rare)]


def _counts_rank(part: object) -> bool:
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ()
    return part == RANK or any(map(_counts_rank, inner))


def _rank_fields(pack: Json) -> list[Field]:
    """One for each trait that is bought in ranks."""
    by_action = {action.get("trait") for action in pack.get("actions", {}).values() if _counts_rank(action)}
    return [
        field(
            f"ranks.{name}",
            "number",
            say("Rank in {trait}", trait=label(name, trait.get("name"))),
            min=1,
            max=HIGHEST_RANK,
            default=1,
            only_with={"traits": [name]},
        )
        for name, trait in pack.get("traits", {}).items()
        if name in by_action or _counts_rank(trait)
    ]


def _power_options(pack: Json) -> list[Option]:
    """One that needs a trait comes with that trait, and so isn't chosen."""
    actions = pack.get("actions", {}).items()
    powers = {do: action for do, action in actions if action.get("kind") == POWER and not action.get("trait")}
    return folded(entries_of({"powers": powers})("powers"))


_SPANS = ((1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (4, 4))


def _rarely_used(pack: Json) -> list[Field]:
    aspect = field("aspect", "choice", say("Aspect"), options=stat_options(pack, *ASPECTS))
    pool = [field(f"mana_pool.{kind}", "number", name, min=0) for kind, name in TYPE_NAMES.items()]
    behaviors = entries_of({"behaviors": STANDING_BEHAVIORS | pack.get("behaviors", {})})
    fields = [
        *form_of(TowersSpec, behaviors, only=("behavior",)),
        *form_of(TowersSpec, only=("by_hand",)),
        *headed(say("Further stats"), [each for each in stat_fields(pack) if each.get("advanced")]),
        *headed(say("Mana by type, in place of the class's"), pool),
        field("skills", "table", say("Skills"), fields=[*form_of(Skill), aspect], max=100),
        field(
            "span",
            "choice",
            say("Squares that it fills"),
            hint=say("Across by down. Foundry goes by the token."),
            options=[option([wide, deep], f"{wide} × {deep}") for wide, deep in _SPANS],
            blank=say("Not set"),
            narrow=True,
        ),
        *form_of(TowersSpec, only=("size", "height", "group", "reserve", "notes")),
    ]
    return [{**each, "advanced": True} for each in fields]


def profile_form(pack: Json) -> list[Field]:
    entries = entries_of(pack)
    kind, hand, keywords = form_of(CarriedWeapon, entries, only=("type", "off_hand", "keywords"))
    traits, powers = form_of(TowersSpec, only=("traits", "powers"))
    stats = [each for each in stat_fields(pack) if not each.get("advanced")]
    for each in stats:
        if each["name"] == "stats.MANA":
            each["note"] = say("0 follows the class or the pool")
    return [
        *form_of(TowersSpec, only=("kind", "side")),
        *stats,
        *_class_fields(pack),
        *form_of(TowersSpec, entries, only=("armor",)),
        field(
            "weapons",
            "table",
            say("Weapons"),
            fields=[kind, hand, {**keywords, "options": folded(keywords["options"]), "advanced": True}],
        ),
        {**traits, "options": _trait_options(pack)},
        *_rank_fields(pack),
        {**powers, "options": _power_options(pack)},
        *_rarely_used(pack),
    ]
