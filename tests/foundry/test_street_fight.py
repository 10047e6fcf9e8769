import pytest

from tests.foundry import street

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


@pytest.mark.parametrize("generation", [13, 14])
def test_the_books_fight_is_played_from_drags_and_commands(foundry, generation):
    world = foundry(generation=generation)
    gm = world.join("gm").begin()
    street.play(gm, street.STEPS)
    print(gm.cards(), gm.notices())
    street.assert_the_books_ending(gm)
