"""Follows a tour on the service's page, beside a twin that has no screen."""

import json

from phasekeeper.engine.text import english
from tests.forms.filling import answered, fill
from tests.forms.touring import Twin, name_of
from tests.forms.values import missing_from

_SETTLED = """([encounter, seq, isGM]) => {
  const panel = document.querySelector("phasekeeper-panel");
  const { seat, intent } = panel ?? {};
  return location.hash.includes(encounter) && seat?.seq === seq && seat.isGM === isGM && !intent.busy;
}"""
#: Unfolds, by its summary, whatever the button is in.
_FOLDS = "xpath=ancestor::details[not(@open)]/summary"


def catch_up(screen, twin, player=None):
    screen.page.wait_for_function(_SETTLED, arg=[screen.encounter, twin.encounter.seq, player is None])


def assert_alike(screen, twin):
    """The service's fight is as if it had been given the twin's commands."""
    assert screen.state() == json.loads(json.dumps(twin.view()))


def _own_button(screen, offer):
    """The button that the panel or the roster has for an offer."""
    _, label = name_of(offer)
    key = json.dumps([offer["command"], label], separators=(",", ":"), ensure_ascii=False)
    found = screen.page.locator(f"[data-key={json.dumps(key, ensure_ascii=False)}]")
    if not found.count() and (actor := offer["command"].get("actor")):
        for fold in screen.page.locator(f".pk-member[data-key='{actor}'] > [aria-expanded=false]").all():
            fold.click()
    assert found.count(), f"No button is drawn for {offer['command']}."
    for _ in range(found.locator(_FOLDS).count()):
        found.locator(_FOLDS).first.click()
    return found.locator("button").last if found.locator("button").count() else found


def _open(screen, offer, values, names):
    """Gives its form, if it has one, and the button that sends it."""
    role, dialog = offer.get("role"), screen.dialog
    tools = screen.page.locator(".pk-tools")
    if role == "release":
        return None, screen.button(f"Act Now: {names[offer['command']['actor']]}")
    if role == "end-condition":
        # Its one field is a row of buttons on the roster.
        (chosen,) = values.values()
        row = screen.page.locator(f".pk-member[data-key='{offer['command']['actor']}']")
        return None, row.locator(f"button[data-key='{chosen}']")
    if role == "advance":
        return None, screen.button("Move on")
    if role in ("undo", "redo") and not offer["fields"]:
        return None, screen.button(role.title(), tools)
    if role == "end":
        screen.click("End Fight", tools)
        return None, screen.button("End Fight", dialog)
    if role in ("undo", "options"):
        screen.click("Options" if role == "options" else "Undo, with a reshuffle", tools)
        return dialog.locator("form"), dialog.locator("[type=submit]")
    button = _own_button(screen, offer)
    expanded = button.get_attribute("aria-expanded")
    if expanded is None:
        return None, button
    if expanded == "false":
        button.click()
    return screen.form, screen.form.locator("[type=submit]")


def _give(screen, twin, step):
    names = {name: each["name"] for name, each in twin.view()["combatants"].items()}
    if step.player:
        screen.view_as(names[step.player])
    catch_up(screen, twin, step.player)
    # The order of its keys is part of a button's name, so the offer is taken from the page's own view.
    offers = screen.page.evaluate("document.querySelector('phasekeeper-panel').seat.state.offers")
    wanted = json.loads(json.dumps([step.offer["command"], step.offer["label"]]))
    offer = next(each for each in offers if [each["command"], each["label"]] == wanted)
    form, send = _open(screen, offer, step.values, names)
    if form:
        fill(form, offer["fields"], step.values)
    sent = answered(screen.page, "command", send.click)["command"]
    assert not missing_from(sent, step.values), f"Entered, and what was sent of it, in {sent}"
    twin.apply(step.command, step.player)
    assert_alike(screen, twin)
    catch_up(screen, twin, step.player)
    if step.player:
        screen.view_as("GM")
    if offer.get("role") == "attack":
        # The page would suggest these weapons again, which a twin knows nothing of.
        screen.page.reload()


def follow(screen, scenario, steps):
    twin = Twin(scenario)
    screen.show(scenario)
    for step in steps:
        if not step.offer:
            screen.send(step.command)
            twin.apply(step.command)
            continue
        try:
            _give(screen, twin, step)
        except Exception as error:
            error.add_note(f'In the form "{english(step.offer["label"])}", with {step.values}')
            raise
