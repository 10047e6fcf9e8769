import pytest

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.packs import builtin_pack, merged_pack
from phasekeeper.formats.scenario import load_scenario
from tests.formats.scenario_text import DUEL, faults

TOWERS = game_named("99-towers")


def test_packs_merge_in_order_key_by_key_however_typed():
    pack = merged_pack(
        TOWERS,
        [
            {
                "Weapons": {
                    "Heavy Pistol": {"Damage": "9", "shots": None},
                    "Rifle": {"damage": 1, "attack": 2},
                }
            },
            {"weapons": {"rifle": {"DAMAGE": 10}}, "Armour": {"light": {"defence": 2}}},
            {"profiles": {"bandit": {"stats": {"pa": 5}}, "knight": None}},
        ],
    )
    builtin = builtin_pack("99-towers")
    heavy = builtin["weapons"]["heavy-pistol"]
    assert (heavy["damage"], heavy["shots"]) == (8, 6)
    assert pack["weapons"]["heavy-pistol"] | {"shots": 6} == heavy | {"damage": 9}
    assert "shots" not in pack["weapons"]["heavy-pistol"]
    assert pack["weapons"]["rifle"] == {"damage": 10, "attack": 2}
    assert pack["armor"]["light"]["defense"] == 2
    assert pack["profiles"]["bandit"]["stats"] == builtin["profiles"]["bandit"]["stats"] | {"PA": 5}
    assert set(builtin["profiles"]) - set(pack["profiles"]) == {"knight"}


def test_replace_starts_from_nothing():
    pack = merged_pack(game_named("tactics"), [{"replace": "yes", "tactics": {"swing": {"offense": 1}}}])
    assert {section: list(entries) for section, entries in pack.items() if entries} == {"tactics": ["swing"]}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_merged_pack_reads_back_unchanged(name):
    assert merged_pack(game_named(name), [{"replace": True, **builtin_pack(name)}]) == builtin_pack(name)


def _faults_of_files(folder, **packs):
    for name, text in packs.items():
        (folder / f"{name}.yaml").write_text(text)
    (folder / "fight.yaml").write_text(f"{DUEL}packs: [{', '.join(f'{name}.yaml' for name in packs)}]")
    with pytest.raises(InvalidInput) as caught:
        load_scenario(folder / "fight.yaml")
    return [str(fault).removeprefix(str(folder))[1:] for fault in caught.value.faults]


def test_a_wrong_pack_gets_its_file_its_line_and_the_nearest_name(tmp_path):
    first = "title: Guns\nweapons:\n  rifle:\n    damage: 9\n    incremnt: 20\n  knif: null\ntrates: {}\n"
    second = "weapons:\n  rifle:\n    shots: 2.5\n"
    assert _faults_of_files(tmp_path, first=first, second=second) == [
        'first.yaml:5: weapons.rifle.incremnt: Unknown key. Did you mean "increment"?',
        'first.yaml:6: weapons.knif: There is no "knif" to remove. Did you mean "knife"? '
        "To add it with no settings, write {}.",
        'first.yaml:7: trates: Unknown key. Did you mean "traits"?',
        "second.yaml:3: weapons.rifle.shots: Expected a whole number, not 2.5. Use 2 or 3.",
    ]


def test_a_name_that_refers_to_nothing_is_found_in_the_pack_that_has_it(tmp_path):
    first = "Traits:\n  Dirty Fighter:\n    effects:\n      - {damage: 1}\n      - {inflict: [bleding]}\n"
    (fault,) = _faults_of_files(tmp_path, first=first, second="traits: {dirty-fighter: {name: Dirty}}")
    assert fault.startswith("first.yaml:5: traits.dirty-fighter.effects[1].inflict: ")
    assert fault.endswith('Did you mean "bleeding"?')


def test_removing_what_a_built_in_entry_needs_is_blamed_on_the_pack_that_removed_it(tmp_path):
    found = _faults_of_files(tmp_path, first="title: Cuts\narmor:\n  light: null\n", second="title: Nothing")
    assert len(found) == 1
    assert found[0].startswith('first.yaml:3: armor.light: profiles.knight.armor: There is no armor "light".')


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ("{rules: tactics}", "packs[0].rules: This pack is for tactics, but the fight uses 99-towers."),
        ("{weapons: {Pistol: {}, pistol: {}}}", 'packs[0].weapons.pistol: "pistol" is given twice.'),
        ("{weapons: [rifle]}", "packs[0].weapons: Expected names with values"),
        ("3", "packs[0]: Expected keys with values"),
    ],
)
def test_an_inline_pack_is_placed_in_the_scenario(pack, words):
    (fault,) = faults(f"{DUEL}packs:\n  - {pack}")
    assert fault.startswith(f"fight.yaml:8: {words}")
