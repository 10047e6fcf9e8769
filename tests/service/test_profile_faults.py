"""A refused profile is worded by its form's labels."""

import pytest

from phasekeeper.engine.text import english
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import read_setup
from phasekeeper.service.foundry.profile_faults import in_form_words
from tests.store.tables import refusal

TOO_MANY = "Expected a number from 0 to 10000, not 99999."


@pytest.mark.parametrize(
    ("rules", "profile", "words"),
    [
        ("99-towers", {"stats": {"PA": 99999, "STUN": 99999}}, f"Attack (PA): {TOO_MANY} STUN: {TOO_MANY}"),
        ("tactics", {"weapons": {"old-bow": {"damage": 99999}}}, f"Weapons › Old Bow › Damage: {TOO_MANY}"),
        ("tactics", {"wounds": {"serious": 99999}}, f"Wounds › Serious: {TOO_MANY}"),
    ],
)
def test_each_fault_is_named_by_its_field(rules, profile, words):
    game, pack = game_named(rules), read_setup({"rules": rules})["pack"]
    refused = refusal(game.read_command, {"do": "set", "actor": "ann", **profile}, pack)
    assert english(in_form_words(refused, game.rules.forms(pack)["profile"])) == words
