import pytest

from tests.page.playing import Screen
from tests.serving import ServiceProcess


@pytest.fixture(scope="session")
def page_service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("page")) as service:
        yield service


@pytest.fixture
def screen(tabs, page_service):
    return Screen(tabs.open(reduced_motion="reduce"), page_service)
