"""Phasekeeper runs tabletop combat, in Foundry VTT or without it.

The names in `__all__` are the whole public API. Everything else in the package may change.
"""

from importlib import import_module

from phasekeeper.version import __version__

# Not from `typing`, whose import would come before the command line can catch Ctrl+C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from phasekeeper.api import Fight, Outcome, check
    from phasekeeper.api_preparing import balance, exchange_odds, odds, roll_odds, simulate, sweep
    from phasekeeper.engine.refusal import Refusal

__all__ = [
    "Fight",
    "Outcome",
    "Refusal",
    "__version__",
    "balance",
    "check",
    "exchange_odds",
    "odds",
    "roll_odds",
    "simulate",
    "sweep",
]

_HOMES = {"Fight": "api", "Outcome": "api", "check": "api", "Refusal": "engine.refusal"}


def __getattr__(name: str) -> object:
    # Imported on first use, so that every command and worker process starts quickly.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api_preparing')}"), name)


def __dir__() -> list[str]:
    return __all__
