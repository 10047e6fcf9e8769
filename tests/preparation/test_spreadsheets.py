"""A spreadsheet is a pack."""

import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from phasekeeper import Fight
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.games import game_named
from phasekeeper.formats.pack_file import check_pack_file, read_pack_file
from phasekeeper.formats.packs import builtin_pack, merged_pack, optional_packs
from phasekeeper.preparation.own_pack import exported, imported
from tests.preparation.files import AMBUSH_FILES, WEAPONS, workbook, write

TOWERS = game_named("99-towers")
GUNS = {
    "long-rifle": {"name": "Long Rifle", "attack": 1, "damage": 9, "increment": 12, "shots": 1},
    "colt-45": {"name": "Colt .45", "attack": 1, "damage": 8, "increment": 6, "shots": 6},
    "épée": {"name": "Épée", "attack": 2, "damage": 4},
}
ROWS = list(csv.reader(WEAPONS.splitlines()))


def read(content, name="table.csv", game=TOWERS):
    file = read_pack_file(content.encode() if isinstance(content, str) else content, name, game)
    check_pack_file(file, game)
    return file


def added(content, name="table.csv", game=TOWERS):
    whole, usual = merged_pack(game, [read(content, name, game).data]), builtin_pack(game.rules.name)
    new = {part: {key: it for key, it in whole[part].items() if usual[part].get(key) != it} for part in whole}
    return {part: entries for part, entries in new.items() if entries}


def faults(content, name="table.csv"):
    with pytest.raises(InvalidInput) as caught:
        read(content, name)
    return [str(fault) for fault in caught.value.faults]


def separated(by, rows=ROWS):
    text = io.StringIO()
    csv.writer(text, delimiter=by).writerows(rows)
    return text.getvalue()


SAVED_AS = {
    "plain": WEAPONS,
    "semicolons in Windows-1252": separated(";").encode("cp1252"),
    "tabs in UTF-16": separated("\t").encode("utf-16"),
    "a byte-order mark and Excel's hint": ("sep=;\r\n" + separated(";")).encode("utf-8-sig"),
    "a title, with commas in it": "Guns, knives, and so on;;\n\n" + separated(";"),
    "empty rows and columns": separated(
        ",", [[], *(row for each in ROWS for row in (["", *each, ""], [""] * 8))]
    ),
    "shouted headings": separated(",", [[each.upper() for each in ROWS[0]], *ROWS[1:]]),
    "other headings": WEAPONS.replace(
        "Weapon,Attack,Damage,Range Increment", "name, to_hit, Dmg (STUN), range"
    ),
    "columns reversed": separated(",", [row[::-1] for row in ROWS]),
    "decimals": separated(";").replace(";9;12;", ";9,0;1.2E+01;"),
    "a subtitle, a repeated header and a sum": separated(
        ",", [*ROWS[:2], ["Small"], ROWS[0], *ROWS[2:], ["Total", 4]]
    ),
    "a row of units": separated(",", [ROWS[0], ["", "cards", "STUN", "squares", "", "gp"], *ROWS[1:]]),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved_it_holds_the_same_weapons(content):
    assert added(content) == {"weapons": GUNS}


def test_a_workbook_has_a_table_on_each_tab_and_names_a_tab_that_has_none():
    guns = [
        ["My guns"],
        [],
        *([int(cell) if cell.isdigit() else cell or None for cell in row] for row in ROWS),
    ]
    content = workbook(
        Guns=guns, Plot=[["The butler did it"]], Mail=[["Armour", "Defence", "ER"], ["Mail", 1.0, 2]]
    )
    mail = {"mail": {"name": "Mail", "defense": 1, "resilience": 2}}
    assert added(content, "gear.XLSX") == {"weapons": GUNS, "armor": mail}
    assert 'The tab "Plot" has no known headings, and is skipped.' in read(content, "gear.xlsx").notices


def test_a_column_that_means_nothing_is_named():
    assert read(WEAPONS).notices == ['Weapons: the column "Cost" means nothing here, and is skipped.']
    assert "Did you mean" not in read("Weapon,Damage,Price\nBow,3,1").notices[0]
    assert 'Did you mean "Shots"?' in read("Weapon,Damage,Shotts\nBow,3,1").notices[0]


def test_powers_and_profiles_with_lists_and_pairs():
    table = """\
Spell,Phases,Mana,Mana type,Area,Range,Attack,Damage,Conditions,Provokes,Cost
Frost Ring,6,2,Water,burst 1,9,sa,5,"Dazed, Entangled",x,300 gp

Character,Kind,Based on,PA,STUN,Weapons,Spells,Skills,Notes
Ice Witch,NPC,Bandit,1,12,Knife; Longblade,Frost Ring,"Stealth 2, Climb: 1",=Owes Ada
"""
    found = added(table)
    assert found["actions"]["frost-ring"] == {
        **{
            "kind": "power",
            "name": "Frost Ring",
            "cost": 6,
            "mana": 2,
            "mana_type": "water",
            "area": {"burst": 1},
        },
        **{"range": 9, "attack": "SA", "damage": 5, "inflict": ["dazed", "entangled"], "provokes": True},
    }
    witch = found["profiles"]["ice-witch"]
    assert witch["stats"] == builtin_pack("99-towers")["profiles"]["bandit"]["stats"] | {"PA": 1, "STUN": 12}
    assert (witch["weapons"], witch["powers"]) == (["knife", "longblade"], ["frost-ring"])
    assert (witch["skills"], witch["notes"]) == ({"stealth": 2, "climb": 1}, "=Owes Ada")


@pytest.mark.parametrize(
    ("table", "section"),
    [
        ("Name,Attack,Damage,Range,Cost\nBow,1,5,9,30", "weapons"),
        ("Name,Damage,Mana,Cost\nZap,5,1,4", "actions"),
        ("Name,Defense,Resilience\nMail,1,2", "armor"),
        ("Armor,Weapon,Name,PA\nLight,Knife,Guard,3", "profiles"),
    ],
)
def test_the_figures_tell_what_the_rows_are_and_the_guess_is_said(table, section):
    assert [*added(table)] == [section]
    assert read(table).notices[0].startswith("The rows are read as")


def test_a_row_changes_a_built_in_entry_and_a_dash_takes_a_figure_away():
    pistol = added("Weapon,Damage,Shots,Range,Keywords\nPISTOL,9,-,,none")["weapons"]["pistol"]
    assert pistol == {"name": "PISTOL", "attack": 1, "damage": 9, "increment": 8}


@pytest.mark.parametrize("typed", ["-1", "−1", "(1)", "1-", "-1,00", "-1.0E+00"])
def test_a_negative_number_in_any_format(typed):
    assert added(f"Weapon;Attack;Damage\nCudgel;{typed};3")["weapons"]["cudgel"]["attack"] == -1


def test_a_new_keyword_is_made_and_a_likely_slip_is_named():
    table = "Weapon,Damage,Keywords\nBow,3,cheep"
    assert added(table)["keywords"] == {"cheep": {}}
    assert 'Did you mean "cheap"?' in read(table).notices[0]


def test_the_other_games_have_their_own_columns():
    tactics, moves = game_named("tactics"), game_named("battle-moves")
    assert added("Weapon;Damage;Ranged\nBow;2;Yes", game=tactics)["weapons"]["bow"]["ranged"] is True
    dremmer = added("NPC,Hard,Weapon's harm\nDremmer,-1,3", game=moves)["profiles"]["dremmer"]
    assert dremmer == {"name": "Dremmer", "stats": {"hard": -1}, "weapon_harm": 3}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            "My guns\n\nWeapon,Damage\nBow,2d6",
            'table.csv:4: Row 4, column B (Damage): Expected a number, not "2d6".',
        ),
        ("Weapon,Damage,Shots\nBow,3,1.5", "Row 2, column C (Shots): Expected a whole number"),
        ("Weapon,Damage,Shots\nBow,,1", 'Row 2: A weapon needs its "damage"'),
        ("Weapon,Damage\nBow,3\nbow,4", 'Row 3, column A (Weapon): "bow" is on row 2 too'),
        ("Weapon,Damage\n,3", "Row 2, column A (Weapon): This row needs a name."),
        ("Weapon,Damage\nBow,#REF!", "Row 2, column B (Damage): Its formula gives #REF!"),
        ("Weapon,Damage,Damage\nBow,3,4", "Row 1, column B (Damage): Two columns have this heading"),
        ("Weapon,Damage,Range (ft)\nBow,3,60", "Row 1, column C (Range (ft)): Lengths are in squares"),
        ("Weapon,Damage,Range\n,,feet\nBow,3,60", "Row 2, column C (Range): Lengths are in squares"),
        ("Weapon,Damage\nBow, long,3", "Row 2, column C: This cell has no heading"),
        ('Weapon,Damage\n"Bow,3\nAxe,4', "quotation mark"),
        (
            "Profile,PA,Weapons\nAl,3,Pistl",
            'column C (Weapons): There is no weapon "pistl". Did you mean "pistol"?',
        ),
        ("Profile,PA\nAl,-3", "Row 2, column B (PA): Expected a number from 0"),
        ("Thing,Weight\nBow,3", "No row of this spreadsheet has headings that are known"),
        ("Weapon,Damage\n", "no rows of figures"),
        ("Weapon,Damage\n" + "Bow,3\n" * 5001, "past the limit of 5,000 rows"),
    ],
    ids=lambda each: each[:40],
)
def test_a_fault_is_named_by_its_place(table, said):
    assert said in faults(table)[0]


def test_a_workbook_that_cannot_be_used_says_why():
    unsaved = workbook(Guns=[["Weapon", "Damage", "Shots"], ["Bow", 3, "=1+1"]])
    assert (
        'Tab "Guns", row 2, column C (Shots): Its formula has no saved value' in faults(unsaved, "a.xlsx")[0]
    )
    assert "isn't an .xlsx workbook" in faults(unsaved[:300], "a.xlsx")[0]
    assert "Save it as .xlsx or as CSV" in faults(b"", "a.ods")[0]
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(17 * 2**20))
    assert "past the limit of 16 MB" in faults(bomb.getvalue(), "a.xlsx")[0]


def test_blanks_in_the_last_column_cannot_keep_the_reader_for_minutes():
    book, saved = load_workbook(io.BytesIO(workbook(Guns=ROWS))), io.BytesIO()
    for row in range(10, 140):
        book.active.cell(row, 2**14, " ")
    book.save(saved)
    assert "past the limit of 2,097,152 cells" in faults(saved.getvalue(), "a.xlsx")[0]


def test_a_scenario_names_a_row_as_typed_or_by_its_id(tmp_path):
    for name in ("Colt .45", "colt-45", "COLT 45"):
        files = AMBUSH_FILES | {"party.yaml": AMBUSH_FILES["party.yaml"].replace("Colt .45", name)}
        [gun] = Fight.load(write(tmp_path, files)).view()["combatants"]["ada"]["weapons"].values()
        assert (gun["name"], gun["damage"]) == ("Colt .45", 8)


HOSTILE = ["=HYPERLINK(1)", "+cmd", "-2+3", "@SUM(A1)", "'=quoted", 'a;=b,"c"']


@pytest.mark.parametrize("form", ["yaml", "csv", "xlsx"])
def test_an_export_reads_back_whole(form):
    house = optional_packs("99-towers")["powers"]["actions"]
    own = {
        "weapons": GUNS
        | {f"odd-{place}": {"name": name, "attack": -1, "damage": 1} for place, name in enumerate(HOSTILE)}
        | {
            "pistol": {
                "shots": None,
                "keywords": None,
                "effects": [{"pierce": 1, "when": {"range": "ranged"}}],
            }
        },
        "armor": {"mail": {"name": "Mail"}},
        "actions": {f"my-{key}": power for key, power in house.items()},
        "profiles": {
            f"my-{key}": {"extends": key, **profile, "notes": "- one,\n- two", "mana_pool": {"fire": 2}}
            for key, profile in builtin_pack("99-towers")["profiles"].items()
        },
    }
    content, left_out = exported(TOWERS, own, form, "Mine")
    back = imported(TOWERS, {}, [read_pack_file(content, f"mine.{form}", TOWERS).data])["pack"]
    powers = {"builtin": "powers"}
    assert left_out == []
    assert merged_pack(TOWERS, [back, powers], as_written=True) == merged_pack(
        TOWERS, [own, powers], as_written=True
    )


def test_no_exported_cell_is_a_formula_and_what_a_table_cannot_hold_is_named():
    weapons = {f"odd-{place}": {"name": name, "damage": 1} for place, name in enumerate(HOSTILE)}
    own = {"weapons": weapons, "traits": {"tough": {"effects": [{"resilience": 1}]}}}
    text, book = (exported(TOWERS, own, form, "Mine") for form in ("csv", "xlsx"))
    cells = [cell for row in csv.reader(io.StringIO(text.content.decode("utf-8-sig"))) for cell in row]
    assert "'=HYPERLINK(1)" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    tab = load_workbook(io.BytesIO(book.content))["Weapons"]
    assert {cell.data_type for row in tab.rows for cell in row} == {"s", "n"}
    assert text.left_out == book.left_out == ["tough (traits)"]
