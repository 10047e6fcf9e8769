import socket

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.serving import KEY, ServiceProcess


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's home, as the working folder too."""
    folder = tmp_path / "Zoë's home"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR", "LOCALAPPDATA"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("PHASEKEEPER_DATA", str(folder / "data"))
    monkeypatch.setenv("PHASEKEEPER_KEY", KEY)
    return folder


@pytest.fixture
def run(home):
    def run(*words, code=0):
        result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("service")) as process:
        yield process


@pytest.fixture
def silent_address():
    """A port that this test holds, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
