"""Fills any form in through its real controls."""

import json

from playwright.sync_api import TimeoutError

from phasekeeper.engine.text import english
from tests.forms.values import default_of, is_asked, narrowed

_QUERIES = ("preview", "survey", "propose", "charges", "measure", "view-map")


def _button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def _flat(values):
    """Nested values by field name. A value that is itself a mapping is there under both."""
    flat = dict(values)
    for key, inner in values.items():
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": value for name, value in _flat(inner).items()}
    return flat


def _choose(box, field, chosen):
    """Leaves just these options on, be they buttons or a dropdown."""
    places = [place for place, each in enumerate(field["options"]) if each["value"] in chosen]
    buttons = box.locator("button.pk-option")
    pressed = buttons.evaluate_all("(all) => all.map((one) => one.ariaPressed === 'true')")
    if not pressed:
        box.locator("select").select_option(value=str(places[0]) if places else "")
        return
    # Some forms leave out what another field has taken, so a button is found by its words.
    labels = buttons.locator("> span").all_text_contents()
    if len(labels) < len(field["options"]):
        places = [labels.index(english(field["options"][place]["label"])) for place in places]
    flips = [place for place, on in enumerate(pressed) if on != (place in places)]
    if field["kind"] != "choices":
        flips = [place for place in flips if place in places] if places else flips
    for place in flips:
        buttons.nth(place).click()


def _choose_folded(box, field, chosen):
    """Some are buttons, and the rest wait in a dropdown."""
    for button in reversed(box.locator("button[aria-pressed=true]").all()):
        button.click()
    for value in chosen:
        option = next(each for each in field["options"] if each["value"] == value)
        if option.get("folded"):
            box.locator("select").select_option(label=english(option["label"]))
        else:
            box.locator("button.pk-option > span").get_by_text(english(option["label"]), exact=True).click()


def _spend(box, field, points):
    rows = box.locator(".pk-points-row")
    counts = [int(count) for count in rows.locator("output").all_text_contents()]
    steps = [points.get(each["value"], 0) - had for each, had in zip(field["options"], counts, strict=True)]
    for place, step in sorted(enumerate(steps), key=lambda pair: pair[1]):
        for _ in range(abs(step)):
            rows.nth(place).locator("button").nth(1 if step > 0 else 0).click()


def _enter_rows(box, field, value):
    rows = box.locator("> .pk-entries > .pk-entry")
    for _ in range(rows.count()):
        rows.last.locator("> button").click()
    for name, row in value.items() if field["kind"] == "table" else (("", row) for row in value):
        _button(box, f"Add to {english(field['label'])}").click()
        fill(rows.last, field["fields"], _flat(row))
        if name:
            rows.last.get_by_label("Called").fill(name)


def _enter(box, field, value):
    match field["kind"]:
        case "choice" | "target":
            _choose(box, field, [] if value is None else [value])
        case "choices" if any(each.get("folded") for each in field["options"]):
            _choose_folded(box, field, value)
        case "choices":
            _choose(box, field, value)
        case "points":
            _spend(box, field, value)
        case "toggle":
            box.locator("input").set_checked(value)
        case "text" | "number":
            box.locator("input").fill(str(value))
        case "cards":
            box.locator("input").fill(" ".join(value))
        case "square" | "dice":
            for place, number in enumerate(value):
                box.locator("input").nth(place).fill(str(number))
        case "list" | "table":
            _enter_rows(box, field, value)


def box_of(form, name):
    key = f".pk-fields > [data-key={json.dumps(name)}]"
    return form.locator(f":scope > {key}, :scope > details > {key}")


def fill(form, fields, values):
    """`values` are by field name. The other fields are left alone."""
    whole = {field["name"]: values.get(field["name"], default_of(field)) for field in fields}
    form.wait_for()
    fold = form.locator(":scope > details:not([open]) > summary")
    # The fold may not be there until an earlier field is answered.
    first_folded = next((each for each in fields if each.get("advanced") and each["name"] in values), None)
    for field in (narrowed(each, whole) for each in fields):
        if not is_asked(field, whole):
            assert not box_of(form, field["name"]).count(), f"{field['name']} is asked in vain."
        elif field["name"] in values:
            if first_folded and field["name"] == first_folded["name"] and fold.count():
                fold.click()
            _enter(box_of(form, field["name"]), field, values[field["name"]])


def answered(page, event, act):
    """Does something, and gives the payload that this sent, once the service has accepted it."""

    def is_ours(response):
        if not response.url.endswith(f"/api/{event}"):
            return False
        return response.request.post_data_json.get("command", {}).get("do") not in _QUERIES

    try:
        with page.expect_response(is_ours) as caught:
            act()
    except TimeoutError:
        raise AssertionError(f"Nothing was sent: {page.get_by_role('alert').all_inner_texts()}") from None
    sent, ack = caught.value.request.post_data_json, caught.value.json()
    assert ack["ok"], (sent, ack["error"]["message"])
    return sent
