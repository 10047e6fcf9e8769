"""A GM's files, on the disk or as a browser sends them."""

import io
from base64 import b64encode

from openpyxl import Workbook

WEAPONS = """\
Weapon,Attack,Damage,Range Increment,Shots,Cost
Long Rifle,+1,9,12,1,45 gp
Colt .45,1,8,6,6,30
Épée,2,4,,,"1,200"
"""
PARTY = """\
combatants:
  ada: {profile: gunslinger, weapons: [Colt .45]}
  bo: {profile: knight, at: [1, 3]}
"""
AMBUSH = """\
rules: 99-towers
title: Ambush
include: party.yaml
packs: [weapons.csv]
map: {size: [20, 8]}
combatants:
  ada: {at: [1, 2]}
  bandit: {profile: bandit, at: [12, 3], count: 2}
"""
AMBUSH_FILES = {"ambush.yaml": AMBUSH, "party.yaml": PARTY, "weapons.csv": WEAPONS}


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    """Gives the first one's path."""
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(_bytes(content))
    return folder / next(iter(files))


def sent(files):
    return [{"name": name, "base64": b64encode(_bytes(content)).decode()} for name, content in files.items()]


def workbook(**tabs):
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(content)
    return content.getvalue()


def choose(page, press, files):
    """In the file chooser that `press` opens."""
    with page.expect_file_chooser() as chooser:
        press()
    chooser.value.set_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": _bytes(content)}
            for name, content in files.items()
        ]
    )


def downloaded(page, press):
    with page.expect_download() as download:
        press()
    return download.value.path().read_bytes()
