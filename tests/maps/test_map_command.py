import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main

NASTY = '<img src=x onerror="a()">&[bold]\x1b'


def run(*arguments):
    return CliRunner().invoke(main, ["map", *map(str, arguments)])


@pytest.fixture
def inn(tmp_path):
    walls = [
        {"_id": "gate", "c": [300, 0, 300, 800], "door": 1},
        {"c": [0, 700, 900, 700], "flags": {"wall-height": {"bottom": 10, "top": 19}}, "sight": 0},
    ]
    tokens = [{"name": NASTY, "x": 100, "y": 200, "hidden": True}]
    scene = {"name": NASTY, "width": 900, "height": 800, "padding": 0, "grid": {"size": 100, "distance": 5}}
    path = tmp_path / "the inn.json"
    path.write_text(json.dumps(scene | {"walls": walls, "tokens": tokens, "tiles": [{}]}))
    return path


def test_the_summary_counts_and_warns(inn):
    result = run(inn)
    assert result.exit_code == 0
    for line in (
        "square, 9 by 8",
        "2 (door 1, window 1)",
        "[bold]? at [1, 2], hidden",
        "Warning: Ignored tiles: 1.",
    ):
        assert line in result.output


def test_the_json_has_the_promised_keys(inn):
    summary = json.loads(run(inn, "--json", "--from", "0,1", "--to", "[6, 1]").output)
    assert [summary[key] for key in ("grid", "size", "doors", "tokens")] == ["square", [9, 8], 1, 1]
    assert (summary["token_list"][0]["at"], summary["door_list"][0]["name"]) == ([1, 2], "gate")
    assert (summary["measure"]["distance"], summary["measure"]["cover"]) == (6, "total")


def test_the_picture_shows_the_cover_lines_and_keeps_names_as_text(inn, tmp_path):
    assert run(inn, "--svg", tmp_path / "inn.svg", "--from", "0,1", "--to", "6,1").exit_code == 0
    picture = ElementTree.parse(tmp_path / "inn.svg")
    tips = [title.text for title in picture.findall(".//{*}title")]
    # Four lines and the key's sample. The window is on another floor.
    assert tips.count("walled line") == 5 and "gate: door" in tips and "window" not in tips
    assert NASTY.replace("\x1b", "?") in tips and not picture.findall(".//{*}img")
    assert "4 lines blocked by a door (gate)" in "".join(picture.getroot().itertext())


def test_a_scenarios_map_is_read_with_its_options(tmp_path):
    portal = {"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": False}
    (tmp_path / "a.uvtt").write_text(
        json.dumps({"resolution": {"map_size": {"x": 9, "y": 9}}, "portals": [portal]})
    )
    scenario = "rules: tactics\noptions: {diagonals: equidistant}\nmap: {file: a.uvtt, open_portals: door}\n"
    (tmp_path / "a.yaml").write_text(scenario)
    summary = json.loads(run(tmp_path / "a.yaml", "--json", "--from", "0,0", "--to", "6,6").output)
    assert (summary["doors"], summary["measure"]["distance"]) == (1, 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--from", "1,1"], "both --from and --to"),
        (["--from", "a1", "--to", "1,1"], "like 4,7"),
        (["--from", "0,0", "--to", "50,1"], "[50, 1] is off the map"),
    ],
)
def test_wrong_squares_are_explained(inn, arguments, message):
    result = run(inn, *arguments)
    assert result.exit_code == 2 and message in result.output


def test_an_unusable_file_is_named_and_never_overwritten(inn):
    assert run(inn, "--svg", inn).exit_code == 2
    inn.write_text(inn.read_text()[:-40])
    for path, message in (
        (inn, "cut short"),
        (inn.parent, "folder"),
        (inn.with_name("gone"), "can't be read"),
    ):
        result = run(path)
        assert result.exit_code == 2 and message in result.output and path.name in result.output
