import aiohttp
import pytest

from tests.service.fights import START, STREET
from tests.serving import KEY, connected, serving


@pytest.fixture
async def service(tmp_path):
    async with serving(tmp_path) as running:
        yield running


@pytest.fixture
async def client(service):
    async with connected(service.url) as opened:
        yield opened


@pytest.fixture
async def http(service):
    async with aiohttp.ClientSession(service.url, headers={"Authorization": f"Bearer {KEY}"}) as session:
        yield session


@pytest.fixture
async def stranger(service):
    async with aiohttp.ClientSession(service.url) as session:
        yield session


@pytest.fixture
async def fight(client):
    """The street fight, started: `seq` is 1 and Bandit 2 is up."""
    encounter = await client.create(STREET)
    await client.play(encounter, START)
    return encounter
