"""How many there are of one sort of combatant, however a scenario came to have them."""

from collections.abc import Collection

from phasekeeper.engine.text import titled
from phasekeeper.engine.values import Json
from phasekeeper.formats.copies import Room, numbered, require_few_enough, stem_of, unnumbered
from phasekeeper.formats.setup import ground_of, read_setup


def members(combatants: Collection[str], name: str) -> list[str]:
    """`bandit` names `bandit` itself, and `bandit-1`, `bandit-2` and so on."""
    return [each for each in combatants if name in (each, stem_of(each))]


def with_count(inline: Json, name: str, count: object) -> Json:
    """`inline` has its combatants checked, and `name` has members among them.

    Of several that are written out, the first so many stay as they are. Any more are copies of the first.
    """
    written: Json = inline["combatants"]
    if (family := members(written, name)) == [name] or not isinstance(count, int) or count < 0:
        return inline | {"combatants": written | {family[0]: written[family[0]] | {"count": count}}}
    setup = read_setup(inline)
    everyone: Json = setup["combatants"]
    family = members(everyone, name) or family
    kept = {key: spec for key, spec in everyone.items() if key not in family[count:]}
    if (more := count - len(family)) > 0:
        require_few_enough(len(kept) + more)
        model = everyone[family[0]]
        squares = Room(setup, ground_of(setup), kept.values()).squares(family[0], model, more)
        numbers = (number for number in range(len(family) + 1, 10**3) if f"{name}-{number}" not in everyone)
        called = unnumbered(model.get("name") or titled(name))
        kept |= {
            f"{name}-{n}": numbered(model, called, n, at) for at, n in zip(squares, numbers, strict=False)
        }
    for key, spec in kept.items():
        gone = [link for link in ("rides", "guards") if spec.get(link) in family[count:]]
        kept[key] = {field: value for field, value in spec.items() if field not in gone}
    return inline | {"combatants": kept}
