import shutil
from pathlib import Path

import aiohttp
import pytest

from phasekeeper.service import picture_files
from phasekeeper.store.folder import DataFolder
from tests.maps.pictures import png
from tests.service.fights import STREET, code
from tests.serving import KEY, connected, serving

PICTURE, OTHER = png(4, 4), png(4, 4, 9)
BOX = {"left": -0.5, "top": 0, "width": 24.25, "height": 10}


async def put(http, encounter, content, **box):
    async with http.put(f"/api/pictures/{encounter}", data=content, params=box) as response:
        return await response.json()


async def fetched(http, encounter):
    async with http.get(f"/api/pictures/{encounter}") as response:
        return await response.read() if response.ok else response.status


def files(data):
    return [path.read_bytes() for path in (data / "pictures").iterdir()]


async def test_a_picture_changes_no_view_log_or_archive(http, client, fight):
    async def everything():
        asked = [("view", {}), ("log", {}), ("export", {"format": "archive"})]
        return [await client.call(event, {"encounter": fight} | more) for event, more in asked]

    before = await everything()
    assert all(ack["ok"] for ack in before)
    assert (await put(http, fight, PICTURE, **BOX))["picture"]["box"] == BOX
    assert await everything() == before


async def test_a_fight_of_the_first_release_gets_one_that_outlasts_a_restart(tmp_path):
    old = Path(__file__).parent.parent / "store" / "fixtures" / "format-1.sqlite3"
    shutil.copyfile(old, DataFolder(tmp_path).database)
    headers = {"Authorization": f"Bearer {KEY}"}
    for first in (True, False):
        async with (
            serving(tmp_path) as service,
            connected(service.url) as client,
            aiohttp.ClientSession(service.url, headers=headers) as http,
        ):
            if first:
                await put(http, "street", PICTURE)
                await client.call("picture", {"encounter": "street", "box": BOX})
            assert (await client.call("picture", {"encounter": "street"}))["picture"]["box"] == BOX
            assert await fetched(http, "street") == PICTURE
            assert (await client.view("street"))["state"]["phase"] == 21


async def test_a_file_is_kept_while_any_fight_has_it(http, client, fight, tmp_path):
    second = await client.create(STREET)
    await put(http, fight, OTHER)
    await put(http, fight, PICTURE)
    await client.call("picture", {"encounter": fight, "usual_box": BOX})
    assert (await client.call("picture", {"encounter": second, "from": fight}))["usual_box"] == BOX
    await client.call("delete", {"encounter": fight})
    assert (files(tmp_path), await fetched(http, second)) == ([PICTURE], PICTURE)
    assert (await client.call("picture", {"encounter": second, "remove": True}))["picture"] is None
    assert (files(tmp_path), await fetched(http, second)) == ([], 404)


async def test_a_fight_whose_picture_is_gone_from_the_folder_has_none(http, client, fight, tmp_path):
    await put(http, fight, PICTURE)
    shutil.rmtree(tmp_path / "pictures")
    assert await client.call("picture", {"encounter": fight}) == {"ok": True, "picture": None}
    assert code(await client.call("picture", {"encounter": fight, "box": BOX})) == "not-found"


async def in_pieces():
    for _ in range(3):
        yield png(4, 4) * 10


@pytest.mark.parametrize(
    ("content", "box", "refusal"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", {}, "invalid"),
        (lambda: b"", {}, "invalid"),
        (lambda: OTHER, BOX | {"width": 0}, "invalid"),
        (lambda: OTHER, BOX | {"left": "nan"}, "invalid"),
        (lambda: OTHER.ljust(1001), {}, "too-large"),
        (in_pieces, {}, "too-large"),
    ],
    ids=["svg", "empty", "no width", "no number", "too large", "too large, of no stated length"],
)
async def test_a_refused_picture_leaves_the_old_one(http, fight, monkeypatch, content, box, refusal):
    monkeypatch.setattr(picture_files, "PICTURE_BYTES", 1000)
    await put(http, fight, PICTURE)
    assert code(await put(http, fight, content(), **box)) == refusal
    assert await fetched(http, fight) == PICTURE


async def test_pictures_need_the_key_and_a_fight(http, stranger, fight, tmp_path):
    await put(http, fight, PICTURE)
    assert await fetched(stranger, fight) == 401
    assert code(await put(stranger, fight, OTHER)) == "no-key"
    assert code(await put(http, "nobody", OTHER)) == "not-found"
    assert files(tmp_path) == [PICTURE]
