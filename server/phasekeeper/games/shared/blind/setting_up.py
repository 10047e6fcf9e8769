"""The declarations and forms that both games build their own on."""

from collections.abc import Mapping
from types import ModuleType
from typing import Annotated, Literal

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Ask, Id
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.game import AnyCommand
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.state import Options
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import entries_of
from phasekeeper.games.shared.roster import Spec


class BlindSpec(Spec, kw_only=True):
    kind: Annotated[Literal["pc", "npc"] | None, Ask(say("Kind"), say("Player character"), say("NPC"))] = None
    side: Annotated[Id | None, Ask(say("Side"))] = None
    out: Annotated[bool | None, Ask(say("Out"))] = None
    hidden: Annotated[bool | None, Ask(say("Hidden"))] = None


def profile_field(profiles: Mapping[str, Json]) -> Field:
    options = entries_of({"profiles": profiles})("profiles")
    return field("profile", "choice", say("Ready-made profile"), options=options)


def nested_form(key: str, record: type) -> list[Field]:
    return [{**each, "name": f"{key}.{each['name']}"} for each in form_of(record)]


def house_rules_first(options: type[Options]) -> list[Field]:
    """The form for the options. In these games, every option of their own is a house rule."""
    fields, common = form_of(options), len(form_of(Options))
    return fields[common:] + fields[:common]


def commands_in(actions: ModuleType) -> list[AnyCommand]:
    """In the order that it imports them."""
    return [each for each in vars(actions).values() if isinstance(each, type) and issubclass(each, Command)]
