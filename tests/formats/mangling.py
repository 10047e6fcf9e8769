"""Ways to spoil a file. Each takes its luck from `chance`."""

import io
import json
import re
from copy import deepcopy
from zipfile import ZipFile

ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1,
    3.9,
    10_000,
    10**40,
    1e99,
    "",
    " ",
    "x" * 300,
    "\ud800",
    "{0}",
    "gm",
    "AH",
]
ODD_VALUES += [[], {}, [None], [[]], [0, 0], [9999, -9999], {"": None}, {"a": {"b": []}}, ["a", "a"]]
ODD_BYTES = [b"", b"\t", b"\n", b": ", b"- ", b"? ", b"<<: ", b"\x00", b"\xff", b"\xef\xbb\xbf", b"\n---\n"]
ODD_BYTES += [b"\n%YAML 9.9\n", b'"\\U99999999"', *(bytes([sign]) for sign in b"[]{}&*!|>%@`'\"#\\,")]
ODD_NUMBERS = (
    b"0 -1 2 0.5 40 200 999 1000 9999 10000 99999 1048576 9999999 1e-9 1e-320 1e308 1e999 NaN".split()
)
ODD_NUMBERS += [b"9" * 19, b"9" * 5000]


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)


def mangle(part, chance):
    places = list(_places(part))
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    how = chance.randrange(4)
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, dict):
        holder[str(chance.choice([other_key, *ODD_VALUES]))] = holder.pop(key)
    else:
        holder[key] = deepcopy(other[other_key] if how == 2 else chance.choice(ODD_VALUES))


def with_odd_value(content, chance):
    """`content` is JSON."""
    data = json.loads(content)
    for _ in range(chance.choice([1, 1, 2, 3])):
        if data:
            mangle(data, chance)
    return json.dumps(data).encode()


def with_long_list(content, chance):
    data = json.loads(content)
    lists = [holder[key] for holder, key in _places(data) if isinstance(holder[key], list) and holder[key]]
    if lists:
        chosen = chance.choice(lists)
        chosen *= 1 + 100_000 // len(json.dumps(chosen))
    return json.dumps(data).encode()


def with_odd_number(content, chance):
    for _ in range(chance.choice([1, 1, 2, 3])):
        if numbers := [found.span() for found in re.finditer(rb"[0-9]+", content)]:
            start, end = chance.choice(numbers)
            content = content[:start] + chance.choice(ODD_NUMBERS) + content[end:]
    return content


def with_odd_bytes(content, chance):
    place, other = chance.randrange(len(content)), chance.randrange(len(content))
    odd = chance.choice([chance.choice(ODD_BYTES), chance.randbytes(1), content[other : other + 40]])
    return (
        content[:place]
        + odd * chance.choice([1, 1, 1, 2000])
        + content[place + chance.choice([0, 1, 9, 10**9]) :]
    )


def with_odd_part(content, chance):
    """`content` is a zip file, and stays a sound one."""
    source, spoilt = ZipFile(io.BytesIO(content)), io.BytesIO()
    chosen = chance.choice(
        [name for name in source.namelist() if name.startswith("xl/") and "theme" not in name]
    )
    with ZipFile(spoilt, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            way = chance.choice([with_odd_number, with_odd_bytes])
            target.writestr(name, way(part, chance) if name == chosen else part)
    return spoilt.getvalue()
