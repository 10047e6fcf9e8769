"""`phasekeeper open`."""

import json
import os
import re
import subprocess
import sys
from base64 import b64encode
from urllib.request import ProxyHandler, Request, build_opener

from tests.maps.pictures import png
from tests.preparation.files import AMBUSH_FILES, WEAPONS, write
from tests.serving import KEY, ServiceProcess


def test_a_scenario_is_served_with_what_its_steps_set_up(tmp_path):
    steps = "steps:\n  - {do: set, actor: bo, stun: 3}\n  - do: start\n"
    file = write(tmp_path, AMBUSH_FILES | {"ambush.yaml": AMBUSH_FILES["ambush.yaml"] + steps})
    words = "open", file, "--no-browser", "--port", "0", "--data", tmp_path / "data"
    environment = os.environ | {"PHASEKEEPER_KEY": KEY}
    with subprocess.Popen(
        [sys.executable, "-um", "phasekeeper", *words], stdout=subprocess.PIPE, env=environment, text=True
    ) as process:
        try:
            said = next(line for line in process.stdout if line.startswith("The fight is at"))
            url, encounter = re.search(r"(http://\S+)/#fight=(\S+)", said).groups()
            view = post(url, "view", {"encounter": encounter})["state"]
        finally:
            process.kill()
    assert KEY not in said
    assert [*view["combatants"]] == ["ada", "bo", "bandit-1", "bandit-2"]
    assert (view["combatants"]["bo"]["stun"], view["started"]) == (3, False)


def post(url, event, payload):
    request = Request(f"{url}/api/{event}", json.dumps(payload).encode(), {"Authorization": f"Bearer {KEY}"})
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def test_a_map_goes_with_its_picture_to_the_service_that_is_running(run, home):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 4}, "pixels_per_grid": 2}
    walls = [[{"x": 1, "y": 1}, {"x": 1, "y": 3}]]
    crypt = {"resolution": resolution, "line_of_sight": walls, "image": b64encode(png(16, 8)).decode()}
    write(home, {"crypt.dd2vtt": json.dumps(crypt), "weapons.csv": WEAPONS})
    with ServiceProcess(home / "data") as service:
        printed = run("open", "crypt.dd2vtt", "--pack", "weapons.csv", "--no-browser")
        about = {"encounter": re.search(rf"{service.url}/#fight=(\S+)", printed)[1]}
        assert service.post("picture", about)["picture"]["box"] == {
            "left": 0,
            "top": 0,
            "width": 8,
            "height": 4,
        }
        assert "colt-45" in service.post("catalog", about)["games"][0]["pack"]["weapons"]
        assert service.post("view", about)["state"]["title"] == "crypt"


def test_a_file_that_cannot_be_used_starts_no_service(run, home):
    write(
        home,
        {
            "bad.yaml": "rules: 99-towers\ncombatants: {a: {profile: nobody}}",
            "guns.csv": "Weapon,Damage\nA,x",
        },
    )
    (home / "map.json").write_text('{"size": [4, 4]}')
    assert "bad.yaml:2" in run("open", "bad.yaml", code=2)
    assert "Row 2, column B" in run("open", "map.json", "--pack", "guns.csv", code=2)
    assert not (home / "data").exists()
