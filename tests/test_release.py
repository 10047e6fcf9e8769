"""The module's zip, and a release's two files."""

import io
import json
import re
import zipfile

from click.testing import CliRunner

from phasekeeper.service.module_files import module_zip
from scripts import build_release, write_sounds
from tests.browser import ROOT

MODULE = ROOT / "foundry-module"


def test_the_zip_has_every_file_of_the_module_and_the_licence():
    archive = zipfile.ZipFile(io.BytesIO(module_zip()))
    files = (path.relative_to(MODULE) for path in MODULE.rglob("*") if path.is_file())
    wanted = {
        f"phasekeeper/{path.as_posix()}" for path in files if path.parts[0] != "page" and path.suffix != ".ts"
    }
    assert set(archive.namelist()) == wanted
    manifest = json.loads(archive.read("phasekeeper/module.json"))
    assert archive.read(f"phasekeeper/{manifest['license']}") == (ROOT / "LICENSE").read_bytes()
    assert f"phasekeeper/{manifest['readme']}" in wanted
    drawn = re.search(r"DRAWN = (\[.*?\])", (MODULE / "bridge" / "icons.js").read_text("utf-8"))[1]
    assert {path.stem for path in (MODULE / "icons").iterdir()} == {*json.loads(drawn), "condition"}


def test_the_sounds_are_the_scripts():
    lengths = {name: len(content) for name, content in write_sounds.sounds().items()}
    assert {path.name: path.stat().st_size for path in write_sounds.FOLDER.iterdir()} == lengths


def test_a_release_names_only_the_addresses_and_authors_given(tmp_path):
    def build(*words):
        done = CliRunner().invoke(build_release.main, [*words, "--to", str(tmp_path)])
        return done.output, done.exit_code or json.loads((tmp_path / "module.json").read_text())

    said, manifest = build("https://example.org/v1/")
    assert (manifest["manifest"], manifest["download"]) == (
        "https://example.org/v1/module.json",
        "https://example.org/v1/phasekeeper.zip",
    )
    assert manifest.keys().isdisjoint({"authors", "url", "bugs"})
    assert "also give: authors, url, bugs" in said
    _, manifest = build(
        "https://example.org/v1", "--author", "A club", "--bugs", "https://example.org/faults"
    )
    assert (manifest["authors"], manifest["bugs"]) == ([{"name": "A club"}], "https://example.org/faults")
    assert (
        json.loads(zipfile.ZipFile(tmp_path / "phasekeeper.zip").read("phasekeeper/module.json")) == manifest
    )
    assert build("example.org")[1] == 2
