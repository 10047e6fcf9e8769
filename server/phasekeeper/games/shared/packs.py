"""Looking things up in any game's pack."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from phasekeeper.engine.declaring import Some, Word
from phasekeeper.engine.forms import Entries
from phasekeeper.engine.game import PackFault
from phasekeeper.engine.offers import option
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.text import Text, say, suggestion, titled
from phasekeeper.engine.values import Json

E = TypeVar("E")


def label(name: str, own: str | None) -> str:
    """What people see of a pack entry or a combatant: its own name, or else its id."""
    return own or titled(name)


def usual_name(type_name: str, key: str, kind: str) -> str:
    """Of a weapon that wasn't given one: "Pistol", or "Pistol (left)"."""
    return type_name if key == kind else f"{type_name} ({titled(key).lower()})"


def entry_in(section: Mapping[str, E], name: str, what: Text, *path: str | int) -> E:
    """`path` says where in the combatant the name stood."""
    if name not in section:
        raise unknown(what, name, section, path=list(path))
    return section[name]


def entries_of(pack: Json) -> Entries:
    """For the forms."""
    return lambda section: [
        option(key, label(key, each.get("name")), each.get("text"))
        for key, each in pack.get(section, {}).items()
    ]


def ready_made(spec: type, *fields: str) -> Some:
    """What a pack's profile can say."""
    return Some(spec, only=fields, also={"extends": Word})


def over_profile(profile: Json, own: Json) -> Json:
    """Stat by stat, and otherwise key by key. A name isn't handed on."""
    merged = {key: value for key, value in profile.items() if key != "name"} | own
    if "stats" in profile:
        merged["stats"] = profile["stats"] | own.get("stats", {})
    return merged


def with_profile(profiles: Mapping[str, Json], spec: Json) -> Json:
    """Lays what a scenario says of a combatant over its ready-made profile."""
    if "profile" not in spec:
        return spec
    return over_profile(entry_in(profiles, spec["profile"], say("profile"), "profile"), spec)


def dangling(
    names: Iterable[str | None], what: str, known: Collection[str], *path: str | int
) -> Iterator[PackFault]:
    """A fault for each of these names that refers to nothing."""
    for name in names:
        if name and name not in known:
            yield path, f'There is no {what} "{name}". {suggestion(name, known)}'
