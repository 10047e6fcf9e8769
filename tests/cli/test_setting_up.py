"""install-module, launcher and doctor."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from phasekeeper.cli.foundry_folder import find_modules
from phasekeeper.cli.launcher import launcher_for
from phasekeeper.engine.refusal import Refusal
from phasekeeper.service.module_files import module_files

USUAL = {
    "win32": "AppData/Local/FoundryVTT",
    "darwin": "Library/Application Support/FoundryVTT",
    "linux": ".local/share/FoundryVTT",
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs sh, links and file modes")


@pytest.fixture
def foundry(home):
    folder = home / USUAL.get(sys.platform, USUAL["linux"])
    (folder / "Data" / "modules" / "other").mkdir(parents=True)
    (folder / "Data" / "modules" / "other" / "module.json").write_text("{}")
    return folder


def _names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("platform", USUAL)
def test_foundrys_folder_is_found_and_its_data_path_followed(home, platform):
    with pytest.raises(Refusal, match="install-module DIR"):
        find_modules(platform)
    usual, moved = home / USUAL[platform], home / "My Games"
    (usual / "Config").mkdir(parents=True)
    for options in ("{broken", '{"dataPath": null}', json.dumps({"dataPath": str(usual)})):
        (usual / "Config" / "options.json").write_text(options)
        assert find_modules(platform) == usual / "Data" / "modules"
    (usual / "Config" / "options.json").write_text(json.dumps({"dataPath": str(moved)}), encoding="utf-8-sig")
    with pytest.raises(Refusal, match="which isn't there"):
        find_modules(platform)
    moved.mkdir()
    assert find_modules(platform) == moved / "Data" / "modules"


@pytest.mark.parametrize("given", [None, ".", "Data", "Data/modules", "Data/modules/phasekeeper"])
def test_it_replaces_its_own_folder_alone(run, foundry, given):
    old = foundry / "Data" / "modules" / "phasekeeper"
    old.mkdir()
    (old / "module.json").write_text('{"id": "phasekeeper"}')
    (old / "retired.js").touch()
    run("install-module", *([foundry / given] if given else []))
    ours = {f"Data/modules/phasekeeper/{name}" for name in module_files()}
    assert _names_in(foundry) == ours | {"Data/modules/other/module.json"}


def test_it_leaves_a_strangers_folder(run, foundry):
    (foundry / "Data/modules/other").rename(foundry / "Data/modules/phasekeeper")
    assert "isn't Phasekeeper's module" in run("install-module", code=2)
    assert _names_in(foundry) == {"Data/modules/phasekeeper/module.json"}


@posix_only
def test_it_replaces_a_link_and_not_what_that_points_to(run, home, foundry):
    (home / "source").mkdir()
    (home / "source" / "module.json").write_text('{"id": "phasekeeper"}')
    (foundry / "Data/modules/phasekeeper").symlink_to(home / "source")
    run("install-module")
    assert _names_in(home / "source") == {"module.json"}
    assert not (foundry / "Data/modules/phasekeeper").is_symlink()


def test_a_failed_copy_keeps_the_old_module(run, foundry, monkeypatch):
    run("install-module")
    before = _names_in(foundry)

    def full_disk(source, target):
        raise OSError(28, "No space left on device", str(target))

    monkeypatch.setattr(shutil, "copyfile", full_disk)
    assert "No space left" in run("install-module", code=2)
    assert _names_in(foundry) == before


def test_a_folder_that_foundry_has_not_used_gets_a_warning(run, home):
    assert "There was no Foundry data there" in run("install-module", "new")
    assert (home / "new/Data/modules/phasekeeper/module.json").is_file()


def test_the_zip_and_the_folder_hold_all_that_foundry_loads_and_not_the_page(run, home, foundry):
    run("install-module")
    run("install-module", "--zip")
    module = foundry / "Data/modules/phasekeeper"
    with zipfile.ZipFile(home / "phasekeeper.zip") as archive:
        assert json.loads(archive.read("phasekeeper/module.json"))["id"] == "phasekeeper"
        assert set(archive.namelist()) == {f"phasekeeper/{name}" for name in _names_in(module)}
    assert not (module / "page").exists()
    imported = [
        script.parent / name
        for script in module.rglob("*.js")
        for name in re.findall(r'from "(\.[^"]+)";', script.read_text(encoding="utf-8"))
    ]
    assert imported
    assert [path for path in imported if not path.is_file()] == []


AWKWARD = "a b'c\"d $HOME `x` 100% \\é"


@posix_only
@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_a_launcher_runs_its_command_whatever_the_paths_hold(tmp_path, platform):
    (folder := tmp_path / AWKWARD).mkdir()
    script = launcher_for(platform, ["touch", AWKWARD], str(folder)).text
    if platform == "linux":
        # As the Desktop Entry Specification unescapes it.
        script = re.search(r'^Exec=sh -c "(.*)"$', script, re.MULTILINE)[1].replace("%%", "%")
        for _ in range(2):
            script = re.sub(r"\\(.)", r"\1", script)
    subprocess.run(["sh", "-c", script], check=True, stdin=subprocess.DEVNULL)
    assert (folder / AWKWARD).is_file()


def test_the_windows_launcher():
    name, text = launcher_for("win32", ["C:\\100% Zoë\\python.exe", "--data", "D:\\"], "C:\\My Games")
    assert name == "Phasekeeper.cmd"
    assert text.endswith('cd /d "C:\\My Games"\r\n"C:\\100%% Zoë\\python.exe" "--data" "D:\\\\" || pause\r\n')


@posix_only
def test_the_launcher_goes_on_the_desktop_with_serves_options(run, home):
    (home / "Desktop").mkdir()
    assert "--prot" in run("launcher", "--prot", "1", code=2)
    run("launcher")
    run("launcher", "--port", "31000")
    (path,) = (home / "Desktop").iterdir()
    assert "-m phasekeeper serve --port 31000" in path.read_text(encoding="utf-8")
    assert os.access(path, os.X_OK)
    path.write_text("mine")
    assert "already there" in run("launcher", code=2)


def test_doctor_on_a_new_machine_changes_nothing(run, home):
    output = run("doctor")
    assert [line.split()[0] for line in output.splitlines()] == ["ok", "ok", "note", "note"]
    assert list(home.iterdir()) == []


def test_doctor_on_the_module(run, foundry):
    assert "The module isn't in" in run("doctor", code=1)
    run("install-module")
    assert "is up to date" in run("doctor")
    (foundry / "Data/modules/phasekeeper/ui/text.js").unlink()
    assert "lacks ui/text.js" in run("doctor", code=1)
    (foundry / "Data/modules/phasekeeper/module.json").write_text('{"version": "0.0.1"}')
    assert "is version 0.0.1" in run("doctor", "--foundry", foundry, code=1)


def test_doctor_on_the_service(run, service, monkeypatch):
    output = run("doctor", "--data", service.data)
    assert f"answers at {service.url}, and accepts the key" in output
    assert service.key not in output
    monkeypatch.setenv("PHASEKEEPER_KEY", "wröng李")
    assert "has another key" in run("doctor", "--server", service.url, code=1)


@posix_only
def test_doctor_on_the_data_folder(run, home, silent_address):
    (home / "data").mkdir()
    (home / "data" / "encounters.sqlite3").write_bytes(b"not a database" * 100)
    (home / "data" / "key").touch()
    (home / "data" / "key").chmod(0o644)
    output = run("doctor", "--server", silent_address, code=1)
    assert all(words in output for words in ("is damaged", "Other users can read", "No service answers"))


def test_doctor_does_not_call_a_database_that_it_cannot_open_damaged(run, home, silent_address):
    (home / "data" / "encounters.sqlite3").mkdir(parents=True)
    output = run("doctor", "--server", silent_address, code=1)
    assert "can't be read" in output
    assert "damaged" not in output
