"""Finds the files that ship beside the code."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
EXAMPLES = _PACKAGE / "examples"


def asset_folder(name: str) -> Path:
    """`foundry-module` or `schemas`: inside a wheel, or else in the checkout of an editable install."""
    packaged = _PACKAGE / "_assets" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent.parent / name
