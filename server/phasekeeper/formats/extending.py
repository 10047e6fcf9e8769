"""Profiles that extend others. The rules are given each one spelt out."""

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.games.shared.packs import over_profile


def spelt_out(profiles: Json) -> Json:
    """`profiles` is a pack's section, with its shape checked."""
    whole: Json = {}
    faults: list[Fault] = []
    for name in profiles:
        line = [name]
        while (parent := profiles[line[-1]].get("extends")) in profiles and not (
            parent in line or parent in whole
        ):
            line.append(parent)
        place = ("profiles", line[-1], "extends")
        if parent in line:
            circle = " extends ".join([*line[line.index(parent) :], parent])
            faults.append(Fault(place, f"These go in a circle: {circle}. Remove one extends."))
        elif parent and parent not in profiles:
            faults.append(Fault(place, f'There is no profile "{parent}". {suggestion(parent, profiles)}'))
        below = whole.get(parent, {})
        for each in reversed(line):
            own = {key: value for key, value in profiles[each].items() if key != "extends"}
            below = whole[each] = over_profile(below, own)
    if faults:
        raise InvalidInput(list(dict.fromkeys(faults)))
    return {name: whole[name] for name in profiles}
