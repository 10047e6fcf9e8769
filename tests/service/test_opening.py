import base64

import pytest

from tests.maps.compendiums import lines, scene, write_folder
from tests.maps.pictures import png
from tests.service.fights import code


def sent(name, content):
    return {"name": name, "base64": base64.b64encode(content).decode()}


async def test_a_compendium_lists_its_scenes_and_opens_one(client, tmp_path):
    folder = write_folder(tmp_path / "maps")
    sources = [
        {"text": lines(scene("Yard", width=700), scene("Hall")), "name": "maps.db"},
        {"files": [sent(path.name, path.read_bytes()) for path in folder.iterdir()]},
    ]
    for source in sources:
        assert (await client.call("open", source))["scenes"] == ["Hall", "Yard"]
        scenario = (await client.call("open", source | {"scene": "yard"}))["scenario"]
        assert (scenario["title"], scenario["map"]["size"]) == ("Yard", [7, 5])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"files": [sent("inn.png", png(1, 1))]}, "This is a picture"),
        ({"files": [{"name": "a", "base64": "?"}]}, "base64"),
        ({"files": [sent("CURRENT", b"MANIFEST-1\n"), sent("../MANIFEST-1", b"")]}, "damaged"),
        ({"text": "", "example": "street-fight"}, "Give one of"),
        ({"text": "combatents: {}\ntitle: Ambush", "name": "a.yaml"}, "Name the rule set"),
    ],
)
async def test_what_cannot_be_opened_says_why(client, source, message):
    ack = await client.call("open", source)
    assert code(ack) == "invalid" and message in ack["error"]["message"]
