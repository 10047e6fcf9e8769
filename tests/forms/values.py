"""Values for any form that differ from its defaults, and the command that they stand for."""

from phasekeeper.engine.cards import FULL_DECK

#: The kinds whose empty value is left out of a command.
_EMPTY = (None, [], {})


def default_of(field):
    """What a field sends if it is left alone."""
    options = field.get("options", ())
    if field.get("required") and field["kind"] in ("choice", "target") and len(options) == 1:
        return options[0]["value"]
    return field.get("default")


def is_asked(field, values):
    """`values` are those of the fields that are asked."""

    def holds(name, some):
        given = values.get(name)
        return any(each in some for each in (given if isinstance(given, list) else [given]))

    return (
        field.get("options") != []
        and all(holds(*each) for each in field.get("only_with", {}).items())
        and not any(holds(*each) for each in field.get("unless", {}).items())
        and ("only_after" not in field or values.get(field["only_after"]) is not None)
    )


def narrowed(field, values):
    """With only the options that the other fields' `values` leave."""

    def applies(option):
        return all(values.get(name) in (None, *some) for name, some in option.get("only_with", {}).items())

    return field | {"options": list(filter(applies, field["options"]))} if "options" in field else field


def _number(field, luck):
    low = field.get("min", 1)
    numbers = range(low, min(field.get("max", low + 6), low + 6) + 1)
    return luck.choice([each for each in numbers if each not in (field.get("default"), 0)] or numbers)


def _points(field, luck):
    total = field.get("total", 2)
    pool = [each["value"] for each in field["options"] for _ in range(each.get("max", total))]
    spent = luck.sample(pool, min(total, len(pool)))
    return {point: spent.count(point) for point in spent}


def _some(field, values, luck):
    fewest = max(1, field.get("min", 0))
    chosen = luck.sample(values, min(len(values), luck.choice([fewest, fewest, fewest + 1])))
    # As a form lists them: those that were ticked already, then the rest as they are ticked.
    return [each for each in dict.fromkeys([*field.get("default", ()), *values]) if each in chosen]


def other_value(field, luck, squares=(), taken=()):
    """It avoids the options in `taken` while it can, since nobody has two roles in one form."""
    options = [each["value"] for each in field.get("options", ())]
    options = [each for each in options if each not in taken] or options
    match field["kind"]:
        case "choice" | "target":
            return luck.choice([each for each in options if each != field.get("default")] or options)
        case "choices":
            return _some(field, options, luck)
        case "points":
            return _points(field, luck)
        case "number":
            return _number(field, luck)
        case "toggle":
            return not field.get("default")
        case "text":
            return f"word-{luck.randrange(10**6)}"
        case "dice":
            return [luck.randint(1, 6) for _ in range(field["total"])]
        case "cards":
            return luck.sample(FULL_DECK, luck.randint(1, 9))
        case "square":
            return list(luck.choice(options or squares))
        case "list":
            return [nested(other_values(field["fields"], luck))]
        case "table":
            return {f"row-{luck.randrange(100)}": nested(other_values(field["fields"], luck))}
    raise AssertionError(f"The tests of the forms don't know the kind {field['kind']}.")


def other_values(fields, luck, squares=(), share=1):
    """By field name. Each optional field is filled with the chance `share`."""
    values, taken = {}, []
    for field in fields:
        field = narrowed(field, {each["name"]: default_of(each) for each in fields} | values)
        needed = field.get("required") and default_of(field) is None
        if is_asked(field, values) and (needed or luck.random() < share):
            value = values[field["name"]] = other_value(field, luck, squares, taken)
            if field["kind"] in ("choice", "choices", "target"):
                taken += [
                    each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
                ]
    return values


def with_defaults(fields, values):
    whole = {field["name"]: values.get(field["name"], default_of(field)) for field in fields}
    asked = [field["name"] for field in fields if is_asked(field, whole)]
    return {name: whole[name] for name in asked if whole[name] not in _EMPTY}


def nested(values):
    """Dots nest."""
    tree = {}
    for name, value in values.items():
        *sections, key = name.split(".")
        inner = tree
        for section in sections:
            # A choice of key, such as an area's shape, gives way to that key.
            if not isinstance(inner.get(section), dict):
                inner[section] = {}
            inner = inner[section]
        inner[key] = value
    return tree


def missing_from(sent, values):
    """Those of these values, by field name, that aren't in what was sent."""

    def found(name):
        inner = sent
        for key in name.split("."):
            inner = inner.get(key) if isinstance(inner, dict) else None
        return inner

    # A number with a sign may go as text.
    wrong = [
        name
        for name, value in values.items()
        if found(name) not in (value, str(value)) and f"{name}.{value}" not in values
    ]
    return {name: (values[name], found(name)) for name in wrong}
