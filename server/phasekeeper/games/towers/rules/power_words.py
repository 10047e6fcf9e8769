"""What a power does, in a line."""

from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.notes import amounts
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.stats import NO_STAT
from phasekeeper.games.towers.rules.attack_reports import spaces
from phasekeeper.games.towers.rules.mana import points_words
from phasekeeper.games.towers.rules.power_plan import power_range


def _where(power: PackAction, reach: int) -> Text:
    if power.area:
        (area,) = power.area.shapes
        return {
            "burst": say("A burst of {size} within {reach}", size=area.size, reach=reach),
            "cone": say("A cone of {size}", size=area.size),
            "line": say("A line of {size}", size=area.size),
        }[area.shape]
    return {
        "self": say("Oneself"),
        "ally": say("An ally within {reach}", reach=reach),
        "enemy": say("An enemy within {reach}", reach=reach),
    }.get(power.targeting, say("Anyone within {reach}", reach=reach))


def power_words(book: Rulebook, power: PackAction, effects: Effects) -> Text:
    """Its own `text` if it has one."""
    if power.text:
        return power.text
    damage, resisted = power.damage or 0, power.resisted_by
    parts = (
        (True, _where(power, power_range(power, effects))),
        (power.area and power.affects == "enemies", say("enemies only")),
        (power.area and power.affects == "allies", say("allies only")),
        (power.attack, say("{attack} against {defense}", attack=power.attack or "", defense=power.against)),
        (power.damage is not None and resisted == NO_STAT, f"{damage} STUN"),
        (
            power.damage is not None and resisted != NO_STAT,
            say("{damage} STUN less {stat}", damage=damage, stat=resisted),
        ),
        (power.heals, say("heals {amounts}", amounts=amounts(power.heal, power.heal_lethal))),
        *((True, say("gives {condition}", condition=book.condition_words(name))) for name in power.inflict),
        *((True, say("ends {condition}", condition=book.condition_words(name))) for name in power.end),
        (power.push, say("pushes {spaces}", spaces=spaces(power.push))),
        (
            power.mana_type and power.mana,
            say("{points} mana", points=points_words({power.mana_type or "any": power.mana})),
        ),
    )
    return listed([words for applies, words in parts if applies])
