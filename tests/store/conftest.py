import pytest

from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DataFolder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PHASEKEEPER_KEY", raising=False)
    return DataFolder(tmp_path / "my fights")


@pytest.fixture
def store(folder):
    with open_store(folder) as opened:
        yield opened
