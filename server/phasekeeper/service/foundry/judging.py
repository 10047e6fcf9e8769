"""Decides, for one value that differs, whether Foundry's stands, or the fight's, or the GM must say."""

from phasekeeper.engine.text import Text, say
from phasekeeper.service.foundry.acknowledgements import Question
from phasekeeper.service.foundry.comparison import Comparison, is_on_sheet
from phasekeeper.service.foundry.places import square_of
from phasekeeper.service.foundry.sheets import max_of
from phasekeeper.service.foundry.wording import spoken, way


def judge(compared: Comparison, field: str) -> None:
    exchange, shown = compared.exchange, compared.shown[field]
    if shown == compared.held.get(field, compared.stamped.get(field, shown)):
        return
    answer = exchange.answers.get(compared.key(field))
    keep = answer or exchange.verdict or _without_asking(compared, field)
    if keep == "foundry":
        compared.taken.append(field)
    elif keep != "service":
        ask(compared, field, keep)
    elif field == "profile" and answer:
        compared.profile_refused = True


def _without_asking(compared: Comparison, field: str) -> str:
    """`foundry`, `service`, or else the kind of question to ask."""
    if _is_only_a_copy(compared, field):
        return "service"
    if field in ("shape", "height") and compared.is_newly_read(field):
        return "foundry"
    if field not in compared.stamped:
        # A newcomer's token was read a moment ago. Anything else with no stamp may be somebody's work.
        return "away" if compared.known or is_on_sheet(field) else "service"
    if not compared.is_edited(field):
        return "service"
    if compared.changed_in_the_fight(field):
        return "conflict"
    if is_on_sheet(field) and compared.is_from_another_fight(field):
        return "foundry"
    by_gm = compared.token.edited_by_gm(field)
    if not by_gm:
        return "away" if by_gm is None else "player"
    # Players would see the token, so a row that is unhidden alone isn't taken to mean that much.
    return (
        "row"
        if field == "hidden" and not compared.shown[field] and compared.token.hidden_as[0]
        else "foundry"
    )


def _is_only_a_copy(compared: Comparison, field: str) -> bool:
    """Whether what the sheet shows is nobody's word: a system's default maximum, or our own note of a stat."""
    for name, track in compared.tracks.items():
        if field == max_of(name):
            return not track.max_field or (compared.secret and field not in compared.stamped)
    unmapped = field not in compared.tracks and field not in compared.token.sheet.mapped
    return is_on_sheet(field) and unmapped and field not in compared.stamped


def _question(compared: Comparison, field: str, kind: str) -> Text:
    name, what = compared.combatant["name"], compared.label(field)
    if kind == "row":
        return say("{name} shows in the tracker now, but its token is still hidden.", name=name)
    if field == "at" and kind == "conflict":
        return say("{name} was moved both in Foundry and in the fight.", name=name)
    if field == "at":
        return say("{name} was moved while Phasekeeper wasn't watching.", name=name)
    if kind == "conflict" and compared.secret and is_on_sheet(field):
        return say(
            "{name} is hidden, so its sheet doesn't show its real {what}. The sheet was changed.",
            name=name,
            what=what,
        )
    return {
        "conflict": say(
            "{name}'s {what} was changed both in Foundry and in the fight.", name=name, what=what
        ),
        "player": say("A player changed {name}'s {what}.", name=name, what=what),
        "away": say("{name}'s {what} changed while Phasekeeper wasn't watching.", name=name, what=what),
        "refused": say("The fight can't use the {what} on {name}'s sheet.", name=name, what=what),
    }[kind]


def _answers(compared: Comparison, field: str) -> tuple[Text, Text]:
    meant, held = compared.meant(field), compared.held.get(field)
    if field == "profile":
        return say("Use the new profile"), say("Keep the fight's")
    if field == "at":
        return say("Leave it where it is"), say("Put it back, {way}", way=way(meant, compared.held["at"]))
    if field == "level":
        return say("Leave it on its new level"), say("Put it back")
    return (
        say("Use Foundry's: {value}", value=spoken(field, meant)),
        say("Keep the fight's: {value}", value=spoken(field, held)),
    )


def ask(compared: Comparison, field: str, kind: str) -> None:
    compared.undecided.add(field)
    foundry, service = _answers(compared, field)
    key, text = compared.key(field), _question(compared, field, kind)
    question = Question(
        key=key, kind=kind, token=compared.token.uuid, text=text, foundry=foundry, service=service
    )
    if field == "at":
        (x0, y0), (x1, y1) = square_of(compared.shown[field]), square_of(compared.held[field])
        question["squares"] = {"foundry": (x0, y0), "service": (x1, y1)}
    compared.exchange.questions.append(question)
