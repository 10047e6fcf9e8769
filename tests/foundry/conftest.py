import uuid

import pytest

pytest.register_assert_rewrite(
    "tests.browser", "tests.foundry.session", "tests.foundry.street", "tests.foundry.campaign"
)

from tests.foundry.pages import Pages  # noqa: E402
from tests.foundry.server import Background  # noqa: E402
from tests.foundry.session import World  # noqa: E402
from tests.foundry.world import example, make_world  # noqa: E402
from tests.serving import ServiceProcess  # noqa: E402


@pytest.fixture(scope="session")
def foundry_service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("service")) as service:
        yield service


@pytest.fixture(scope="session")
def _pages(_chromium):
    return Pages(_chromium[0])


@pytest.fixture
def foundry(tabs, _pages, foundry_service, request):
    """Makes stand-in worlds. By default each holds the street fight's scene and tokens.

    The tests in this folder are of the bridge, and do without the windows unless they ask for them.
    """
    background, worlds = Background(), []

    def make(
        scenario=None,
        generation=13,
        system="worldbuilding",
        profiles=True,
        scene=None,
        service=None,
        data=None,
        windows=request.path.parent.name != "foundry",
    ):
        scenario = scenario or example("street-fight").inline
        data = data or make_world(f"world-{uuid.uuid4().hex}", scenario, generation, system, profiles, scene)
        worlds.append(
            World(tabs, None if windows else _pages, background, service or foundry_service, scenario, data)
        )
        return worlds[-1]

    yield make
    tabs.errors += _pages.clear()
    for context in tabs.contexts:
        context.close()
    for world in worlds:
        world.close()
    background.close()


def pytest_itemcollected(item):
    # Of a test for both generations, CI runs v14: most of the others here are in v13.
    if hasattr(item, "callspec") and item.callspec.params.get("generation") == 13:
        item.add_marker("thorough")
