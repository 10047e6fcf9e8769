"""Scenes as people share them."""

import json
from importlib import import_module

from phasekeeper.formats.maps import leveldb

WALL = {"_id": "w1", "c": [200, 0, 200, 500]}
TOKEN = {"_id": "t1", "name": "Ann", "x": 100, "y": 100}


def scene(name, id=None, **rest):
    plain = {"width": 500, "height": 500, "padding": 0, "grid": {"type": 1, "size": 100, "distance": 5}}
    return {"_id": id or name.lower(), "name": name, **plain, "walls": []} | rest


def lines(*documents):
    return "".join(f"{json.dumps(each)}\n" for each in documents)


def open_database(folder):
    return import_module(leveldb._MODULE).DB(str(folder), create_if_missing=True)


def write_folder(folder):
    """The hall is in a compressed table, and the later changes only in the log."""
    mud = {"_id": "r1", "shapes": [{"type": "rectangle", "x": 0, "y": 0, "width": 100, "height": 200}]}
    slowing = {"type": "modifyMovementCost", "system": {"difficulties": {"walk": 3}}}
    records = {
        "!folders!f": {"_id": "f", "name": "Maps"},
        "!scenes!hall": scene("Hall", walls=["w1", "gone"], tokens=["t1"], regions=["r1"]),
        "!scenes.walls!hall.w1": WALL,
        "!scenes.walls!hall.orphan": WALL | {"_id": "orphan"},
        "!scenes.tokens!hall.t1": TOKEN | {"delta": "d"},
        "!scenes.tokens.delta!hall.t1.d": {"system": {"notes": "words " * 500}},
        "!scenes.regions!hall.r1": mud | {"behaviors": ["b1"]},
        "!scenes.regions.behaviors!hall.r1.b1": slowing,
        "!scenes!old": scene("Old"),
    }
    folder.mkdir(parents=True)
    database = open_database(folder)
    for key, value in records.items():
        database.put(key.encode(), json.dumps(value).encode())
    database.compact_range()
    database.delete(b"!scenes!old")
    database.put(b"!scenes!yard", json.dumps(scene("Yard", width=700)).encode())
    database.close()
    return folder
