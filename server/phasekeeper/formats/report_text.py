"""A report as lines of plain text, for the terminal and for the battle report."""

from collections.abc import Iterator
from typing import NamedTuple

from phasekeeper.engine.report import Block, Report, Sum, Tone
from phasekeeper.engine.text import english

_SUITS = str.maketrans("CDHS", "♣♦♥♠")


class ReportLine(NamedTuple):
    text: str
    tone: Tone = "plain"
    #: A line explains the last one before it that is less deep.
    depth: int = 0


def _sum(block: Sum) -> str:
    terms = ", ".join(
        f"{english(term['cause'])} {term['amount']:{'+' if place else '-'}}"
        + (" (house rule)" if term.get("house") else "")
        for place, term in enumerate(block["terms"])
    )
    return f"{english(block['label'])}: {block['total']}" + (f" = {terms}" if terms else "")


def _row(faces: list[str], kept: list[bool]) -> str:
    return " ".join(f"[{face}]" if counts else face for face, counts in zip(faces, kept, strict=True))


def _lines(block: Block) -> Iterator[ReportLine]:
    if block["kind"] == "line":
        yield ReportLine(english(block["text"]), block["tone"])
        for detail in block.get("details", ()):
            yield from (line._replace(depth=line.depth + 1) for line in _lines(detail))
    elif block["kind"] == "sum":
        yield ReportLine(_sum(block))
    elif block["kind"] == "cards":
        faces = [card.translate(_SUITS) for card in block["cards"]]
        kept = [card in block["kept"] for card in block["cards"]]
        yield ReportLine(f"{english(block['label'])}: {_row(faces, kept)}")
        yield from (ReportLine(_sum(each), "note", 1) for each in block["sums"])
    else:
        kept = [place in block["kept"] for place in range(len(block["dice"]))]
        yield ReportLine(f"{english(block['label'])}: {_row(list(map(str, block['dice'])), kept)}")


def report_lines(report: Report) -> list[ReportLine]:
    """All but the title. The cards and dice that count are in square brackets."""
    return [line for block in report["blocks"] for line in _lines(block)]
