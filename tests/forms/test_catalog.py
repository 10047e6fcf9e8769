"""The forms that a game's catalog describes: its pack's entries, a profile and the options."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from phasekeeper.engine.text import english, titled
from phasekeeper.formats.games import GAME_NAMES
from phasekeeper.formats.packs import optional_packs
from phasekeeper.service.catalog import catalog
from tests.forms.filling import answered, fill
from tests.forms.following import catch_up
from tests.forms.touring import Twin
from tests.forms.values import missing_from, nested, other_values, with_defaults
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = [pytest.mark.browser, pytest.mark.parametrize("rules", GAME_NAMES)]

NAME = {"name": "name", "kind": "text", "label": "Name", "required": True}
HIDDEN = {"name": "hidden", "kind": "toggle", "label": "Hidden"}
SECTIONS = {"powers": "actions"}


def described(rules, packs=()):
    optional = [{"builtin": name} for name in optional_packs(rules)]
    return catalog(rules, [*packs, *optional])["games"][0]


def profile_fields(game):
    return [each for each in game["forms"]["profile"] if each["name"] != "profile"]


def profile_values(fields, luck):
    """MANA is left to follow the pool, which it mustn't be less than."""
    values = other_values(fields, luck)
    return values | {"stats.MANA": 0} if "stats.MANA" in values else values


def entry_forms(game):
    """Any form that isn't for a profile, the options or a sheet is for a section of the pack."""
    for section in game["forms"].keys() - {"profile", "options", "mirrored"}:
        fields = [NAME, *(each for each in game["forms"][section] if each["name"] != "name")]
        yield SECTIONS.get(section, section), f"New {section.removesuffix('s')}…", fields


def make_entries(page, editor, game, luck):
    """A ready-made profile, then one for each section. Gives the values by section and name."""
    dialog, made = page.locator("dialog[open]").last, {}

    def save(section, fields, values):
        fill(dialog.locator("form"), fields, values)
        depth = page.locator("dialog[open]").count()
        press(dialog, "Save")
        expect(page.locator("dialog[open]")).to_have_count(depth - 1)
        made[section, values["name"]] = values

    values = profile_values(profile_fields(game), luck)
    fill(editor.locator("form"), profile_fields(game), values)
    press(editor, "Save as ready-made…")
    save("profiles", [NAME], values | {"name": "marshal"})
    for section, button, fields in entry_forms(game):
        press(editor, button)
        save(section, fields, other_values(fields, luck))
    return made


def assert_in_pack(pack, made):
    for (section, name), values in made.items():
        assert not missing_from(pack[section][name], values)


def new_fight(screen, game):
    screen.click("New fight…")
    screen.click(english(game["title"]), screen.dialog)
    screen.click("No map")
    sent = answered(screen.page, "create", lambda: screen.click("Create"))
    screen.arrive()
    return Twin(sent["scenario"])


def give(screen, twin, command):
    """Saves the open dialog, which must do as this command does."""
    sent = answered(screen.page, "command", lambda: screen.click("Save", screen.dialog))["command"]
    # The page finds a newcomer its square.
    twin.apply(command | ({"at": sent["at"]} if "at" in sent else {}))
    expect(screen.page.locator("dialog")).to_have_count(0)
    catch_up(screen, twin)
    ours, theirs = screen.state(), json.loads(json.dumps(twin.view()))
    assert (ours["combatants"], ours["options"]) == (theirs["combatants"], theirs["options"])
    return sent


@pytest.mark.thorough
def test_a_gms_own_entries_profiles_and_options_reach_a_new_fight(screen, rules):
    game, luck, page = described(rules), Random(1), screen.page
    editor = page.locator("phasekeeper-profile")
    page.goto(screen.service.pairing)
    screen.click(english(game["title"]))
    made = make_entries(page, editor, game, luck)
    screen.click("Close")
    twin = new_fight(screen, game)
    (game,) = screen.service.post("catalog", {"encounter": screen.encounter})["games"]
    assert_in_pack(game["pack"], made)

    for profile, entry in game["pack"]["profiles"].items():
        screen.click("Add a combatant…")
        editor.get_by_label("Ready-made profile").select_option(label=entry.get("name") or titled(profile))
        editor.get_by_label("Name", exact=True).fill(profile)
        editor.get_by_label("Side", exact=True).fill("us")
        give(screen, twin, {"do": "add", "actor": profile, "name": profile, "profile": profile, "side": "us"})

    fields = [NAME, HIDDEN, *profile_fields(game)]
    values = profile_values(fields, luck)
    actor = values["name"]
    screen.click("Add a combatant…")
    fill(editor.locator("form"), fields, values)
    sent = give(screen, twin, {"do": "add", "actor": actor, **nested(with_defaults(fields, values))})
    assert not missing_from(sent, values)

    # A game with an offer to correct each combatant has no need of these two.
    view = twin.view()
    if not any(each["command"] == {"do": "set", "actor": actor} for each in view["offers"]):
        combatant = view["combatants"][actor]
        screen.click(f"Correct {actor}")
        screen.click("Values…")
        gauges = [
            {**each, "kind": "number", "default": each["value"], "min": 0} for each in combatant["gauges"]
        ]
        values = other_values(gauges, luck)
        fill(screen.dialog.locator("form"), gauges, values)
        give(screen, twin, {"do": "set", "actor": actor, **nested(values)})
        screen.click("Profile…")
        fields.remove(HIDDEN)
        values = profile_values(fields, luck)
        fill(editor.locator("form"), fields, values)
        give(screen, twin, {"do": "set", "actor": actor, **nested(values)})

    fields = [each | {"default": game["default_options"][each["name"]]} for each in game["forms"]["options"]]
    values = other_values(fields, luck)
    screen.click("Options")
    fill(screen.dialog.locator("form"), fields, values)
    assert give(screen, twin, {"do": "options", **values}) == {"do": "options", **values}


def test_the_same_forms_in_the_stand_in_for_foundry(foundry, rules):
    game, luck = described(rules), Random(2)
    gm = sit(foundry(profiles=False), "gm")
    window = gm.page.locator("#phasekeeper-profile")
    editor = window.locator("phasekeeper-profile")
    gm.hud("smiley", "Phasekeeper profile")
    window.get_by_label("Rule set").select_option(label=english(game["title"]))
    made = make_entries(gm.page, editor, game, luck)
    own = gm.client.run('game.settings.get("phasekeeper", "packs")')[rules]
    assert_in_pack(described(rules, [own])["pack"], made)

    press(window, "Save")
    expect(window).to_be_hidden()
    saved = gm.client.run('token("smiley").actor.getFlag("phasekeeper", `profiles.${arg}`)', rules)
    values = {name: value for name, value in made["profiles", "marshal"].items() if name != "name"}
    assert not missing_from(json.loads(saved), values)
