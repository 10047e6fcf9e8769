import json
import re
import sys

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps import SeveralScenes, leveldb, read_map_document, read_map_file
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.yaml_text import as_yaml
from tests.maps.compendiums import TOKEN, WALL, lines, open_database, scene, write_folder

TWO = lines(scene("Yard"), scene("Great Hall", walls=[WALL], tokens=[TOKEN]))


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)])


def names_in(read, source):
    with pytest.raises(SeveralScenes) as raised:
        read(source)
    return raised.value.names


def error_of(path, **how):
    with pytest.raises(InvalidInput) as raised:
        read_map_file(path, **how)
    return str(raised.value)


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "maps.db").write_text(TWO)
    return tmp_path / "maps.db"


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "module" / "packs" / "maps")


def test_a_later_line_replaces_or_deletes_an_earlier_one():
    index, gone = {"$$indexCreated": {"fieldName": "name"}}, {"$$deleted": True, "_id": "cave"}
    content = lines(scene("Yard"), scene("Cave"), index, scene("Court", "yard", width=900), gone)
    found = read_map_document(content)
    assert (found.title, found.map["size"]) == ("Court", [9, 5])


@pytest.mark.parametrize(
    "saved",
    [
        TWO.encode("utf-8-sig"),
        TWO.encode("utf-16"),
        TWO.replace("\n", "\r\n\r\n").encode(),
        f"\n{TWO.rstrip()}".encode(),
        json.dumps([json.loads(line) for line in TWO.splitlines()], indent=2),
        json.dumps(
            {"_id": "tale", "name": "Tale", "scenes": [json.loads(line) for line in TWO.splitlines()]}
        ),
    ],
    ids=["bom", "utf-16", "blank lines", "no last line end", "a list", "an adventure"],
)
def test_several_scenes_are_listed_and_one_is_chosen_by_name(saved):
    assert names_in(read_map_document, saved) == ["Great Hall", "Yard"]
    assert len(read_map_document(saved, scene=" great  hall").map["walls"]) == 1


def test_scenes_of_one_name_are_told_apart_by_id():
    content = lines(scene("Inn", "a"), scene("inn", "b", width=900), scene("#[CF_tempEntity]"))
    assert names_in(read_map_document, content) == ["Inn (a)", "inn (b)"]
    assert [read_map_document(content, scene=name).map["size"][0] for name in ("Inn (b)", "a")] == [9, 5]
    with pytest.raises(InvalidInput, match=r'Choose one of "Inn \(a\)", "inn \(b\)"'):
        read_map_document(content, scene="Inn")


@pytest.mark.parametrize("saved", ["Cafe\u0301 Noir", "Café\u00a0Noir\0"])
def test_a_scene_is_found_by_its_name_as_it_is_typed(saved):
    content = lines(scene("Yard"), scene(saved, "c", width=900))
    assert read_map_document(content, scene="café noir").map["size"] == [9, 5]


@pytest.mark.parametrize(
    "shifted",
    [
        {"shiftX": 30, "shiftY": -10},
        {"background": {"offsetX": 30, "offsetY": -10}},
        {"shiftX": 30, "shiftY": -10, "dimensions": {"sceneX": 170, "sceneY": 210}},
    ],
    ids=["v9 and v14", "v12", "live"],
)
def test_a_scene_says_where_its_picture_lies(shifted):
    found = read_map_document(scene("Yard", width=550, padding=0.25, **shifted))
    assert found.picture_box == {"left": -0.3, "top": 0.1, "width": 5.5, "height": 5}


def test_a_yaml_source_reads_as_its_json(tmp_path):
    source = scene("Yard", walls=[WALL | {"_key": "!scenes.walls!yard.w1"}], tokens=[TOKEN])
    (tmp_path / "Yard.YML").write_text(f"---\n{as_yaml(source)}", encoding="utf-8-sig", newline="\r\n")
    assert read_map_file(tmp_path / "Yard.YML") == read_map_document(source)
    assert "Walls:  1" in run("map", tmp_path / "Yard.YML").output


def test_a_yaml_source_may_be_pasted_with_its_code_fence():
    source = "name: Yard\nwidth: 500\nheight: 300\npadding: 0\ngrid: 100\n"
    assert read_map_document(f"```yaml\n{source}```\n") == read_map_document(source)


def test_a_folder_is_put_together_from_its_keys(folder):
    assert names_in(read_map_file, folder) == ["Hall", "Yard"]
    hall = read_map_file(folder, scene="Hall")
    assert [wall["name"] for wall in hall.map["walls"]] == ["w1"]
    assert [token["at"] for token in hall.tokens] == [[1, 1]]
    assert [(each["span"], each["cost"]) for each in hall.map["rough"]] == [([1, 2], 3)]


def test_a_folder_that_foundry_has_open_is_read_and_left_as_it_is(folder):
    def files():
        return {path.name: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.iterdir()}

    held = open_database(folder)
    before = files()
    assert read_map_file(folder, scene="Yard").map["size"] == [7, 5]
    assert files() == before
    held.close()


def test_a_folder_whose_line_end_git_changed_is_read(folder):
    (folder / "CURRENT").write_bytes((folder / "CURRENT").read_bytes().replace(b"\n", b"\r\n"))
    assert names_in(read_map_file, folder) == ["Hall", "Yard"]


@pytest.mark.parametrize("pattern", ["*.ldb", "MANIFEST-*", "CURRENT"])
def test_a_damaged_folder_says_so(folder, pattern):
    for path in folder.glob(pattern):
        path.write_bytes(b"../" + path.read_bytes()[3:])
    assert "damaged, or a file is missing" in error_of(folder)


def test_the_wrong_folder_or_a_part_of_one_points_to_the_right_one(folder):
    assert "such as: packs/maps." in error_of(folder.parent.parent)
    assert "Give the whole folder" in error_of(next(folder.glob("*.ldb")))


def test_without_the_library_a_folder_says_how_to_get_it(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, leveldb._MODULE, None)
    assert "-m pip install plyvel" in error_of(folder) and "Export Data" in error_of(folder)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("inn.webp", b"RIFF\n\0\0\0WEBPVP8 ", "This is a picture"),
        ("inn.json", b"\x89PNG\r\n\x1a\n\0\0", "This is a picture"),
        ("module.zip", b"PK\x03\x04\x14\0", "Unpack it"),
        ("inn.bin", bytes(range(256)), "it isn't text"),
        ("inn.json", b"<!DOCTYPE html><html>", "web page"),
        ("inn.dd2vtt", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("Inn.Dungeondraft_Map", b"{", "then Universal VTT"),
        ("inn.json", b'{"header": {"creation_build": "1.1"}, "world": {}}', "Dungeondraft project"),
        ("ogre.json", b'{"name": "Ogre", "items": [], "prototypeToken": {"width": 2}}', "export of an actor"),
        ("module.json", b'{"id": "maps", "packs": []}', "from its packs"),
        ("tale.json", b'{"name": "Tale", "scenes": []}', "an adventure with no scene"),
        ("items.DB", lines({"_id": "a", "system": {}}).encode(), "holds no scene"),
        ("empty.db", b"", "holds no scene"),
        ("maps.db", TWO.encode()[:-20], "2: The file is cut short"),
        ("maps.db", TWO.replace("\n", "\n<<<<<<< HEAD\n", 1).encode(), "2: This isn't valid JSON"),
        ("inn.yml", b"name: Inn\nwalls: [{c: [1, 2", "2: This can't be read"),
        ("inn.json", b'// The inn\n{"size": [5, 5]}', "1: JSON can't have a comment"),
        ("inn.json", b" \n", "is empty"),
        ("notes.txt", b"Buy dice.", "isn't a map"),
        ("fight.yaml", b"rules: tactics\n", "is a scenario"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_map_says_what_it_is(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    error = error_of(tmp_path / name)
    assert message in error and name in error


def test_the_command_lists_scenes_and_takes_one(pack):
    listing = run("map", pack)
    assert listing.exit_code == 0 and "  Great Hall\n  Yard\n" in listing.output
    assert json.loads(run("map", pack, "--json").output) == {"scenes": ["Great Hall", "Yard"]}
    assert "Ann at [1, 1]" in run("map", pack, "--scene", "Great Hall").output
    for more, message in (
        (["--scene", "Yrad"], 'Did you mean "Yard"?'),
        (["--svg", "a.svg"], "--scene NAME"),
    ):
        result = run("map", pack, *more)
        assert result.exit_code == 2 and message in result.output


def test_a_new_scenario_names_its_scene(pack, folder, tmp_path):
    unchosen = run("new", tmp_path / "a.yaml", "--map", pack)
    assert unchosen.exit_code == 2 and '"Great Hall", "Yard"' in unchosen.output
    for path, source, name in (
        (tmp_path / "a.yaml", pack, "great hall"),
        (tmp_path / "b.yaml", folder, "hall"),
    ):
        assert run("new", path, "--map", source, "--scene", name).exit_code == 0
        setup = load_scenario(path).setup
        assert (len(setup["map"]["walls"]), setup["combatants"]["ann"]["at"]) == (1, [1, 1])


def scenario_with(pack, source):
    (path := pack.with_name("a.yaml")).write_text(f"rules: 99-towers\nmap:\n  file: maps.db\n{source}")
    return load_scenario(path).setup["map"]


def test_a_scenario_adds_props_and_rough_ground_to_the_files_own(pack):
    painted = {"props": [{"at": [0, 0]}], "rough": [{"at": [4, 4]}]}
    pack.write_text(lines(scene("Yard", flags={"phasekeeper": painted})))
    found = scenario_with(pack, "  Props: [{at: [1, 1], span: [2, 1]}]\n  rough: [{at: [3, 3], cost: 3}]\n")
    assert [prop["at"] for prop in found["props"]] == [[0, 0], [1, 1], [2, 1]]
    assert found["rough"] == [{"at": [4, 4]}, {"at": [3, 3], "cost": 3}]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "Choose one with map: {file: …, scene: NAME}"),
        (
            "  scene: Yard\n  props:\n    - {at: [0, 0], span: [2, 2]}\n    - {at: [9, 0]}\n",
            r"a.yaml:7: map.props\[1\].at: \[9, 0\] is off the map",
        ),
    ],
)
def test_a_fault_in_a_scenarios_map_is_placed(pack, source, message):
    with pytest.raises(InvalidInput, match=message):
        scenario_with(pack, source)


@pytest.mark.parametrize(
    ("grid", "spare"),
    [
        (1, {"x": 0, "y": 0}),
        (1, {"x": 600, "y": 300, "width": 2}),
        (2, {"x": 150, "y": 433, "width": 3, "height": 3}),
    ],
    ids=["in the padding", "astride the edge", "hexes astride the edge"],
)
def test_a_spare_token_is_left_off_the_map_with_a_notice(tmp_path, grid, spare):
    tokens = [{"name": "Ann", "x": 400, "y": 346}, {"name": "Spare", **spare}]
    size = {"width": 1000, "height": 1000, "padding": 0.2} if grid == 2 else {"padding": 0.4}
    source = scene("Yard", grid={"type": grid, "size": 100}, tokens=tokens, **size)
    (tmp_path / "yard.json").write_text(json.dumps(source))
    result = run("new", tmp_path / "a.yaml", "--map", tmp_path / "yard.json")
    assert re.search('"Spare" at .* left off the map', result.output) and '"Ann"' not in result.output
    combatants = load_scenario(tmp_path / "a.yaml").setup["combatants"]
    assert ["at" in each for each in combatants.values()] == [True, False]


@pytest.mark.parametrize(
    ("grid", "token", "kept"),
    [
        (0, {"x": 125, "y": 100, "depth": 2}, {"offset": [0.25, 0], "height": 2}),
        (2, {"x": 200, "y": 173, "width": 2, "height": 2, "shape": 1}, {"shape": "ellipse-2"}),
    ],
)
def test_a_new_scenario_keeps_how_a_token_stands(tmp_path, grid, token, kept):
    (tmp_path / "a.json").write_text(json.dumps(scene("Yard", grid={"type": grid}, tokens=[TOKEN | token])))
    run("new", tmp_path / "a.yaml", "--map", tmp_path / "a.json")
    ann = load_scenario(tmp_path / "a.yaml").setup["combatants"]["ann"]
    assert {key: ann[key] for key in kept} == kept
