"""Simulation, balance and odds for Python programs. Each gives what its command prints with `--json`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from phasekeeper import simulation
from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import Anything, Many, Named, Number, Whole, Words
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.schema import Shape
from phasekeeper.formats.setup import SEED, read_setup
from phasekeeper.formats.staging import staged
from phasekeeper.preparation import odds as exact
from phasekeeper.preparation.balance import USUAL_FIGHTS, Balancer, in_english
from phasekeeper.preparation.changes import Draft
from phasekeeper.preparation.evening import fightable, setups_of
from phasekeeper.preparation.trying import MOST_FIGHTS, seed_for, swept

#: A file's path, or a mapping with a scenario's keys but no steps or paths.
Scenario: TypeAlias = str | PathLike[str] | Mapping[str, Any]
Changes: TypeAlias = Mapping[str, Any] | None


class _Arguments(Shape):
    fights = Whole(1, MOST_FIGHTS)
    seed = Whole(-SEED, SEED, allow_none=True)
    jobs = Whole(1, simulation.MOST_JOBS)
    changes = Named(Words(), Anything(allow_none=True), allow_none=True)
    name = Words(allow_none=True)
    side = Words(allow_none=True)
    win = Number(0, 1)
    between = Many(Whole(), 2, 2, allow_none=True)


ARGUMENTS = _Arguments()


def _inline(scenario: Scenario) -> Json:
    if isinstance(scenario, str | PathLike):
        return staged(load_scenario(scenario)).inline
    inline = dict(scenario) if isinstance(scenario, Mapping) else scenario
    read_setup(inline)
    return inline


def _checked(first: Json, **given: Any) -> Json:
    found = ARGUMENTS.check(given)
    return found | {
        "seed": seed_for(read_setup(first), found["seed"]),
        "changes": [*(found["changes"] or {}).items()],
    }


def simulate(
    scenario: Scenario,
    *later: Scenario,
    fights: int = 1000,
    seed: int | None = None,
    jobs: int = 1,
    changes: Changes = None,
) -> Json:
    """Fights it many times. With `later` scenarios it is an evening. `changes` are like `{"ada.stats.PD": 4}`."""
    inlines = [*map(_inline, (scenario, *later))]
    given = _checked(inlines[0], fights=fights, seed=seed, jobs=jobs, changes=changes)
    run = fightable(setups_of(inlines, given["changes"]), given["seed"])
    return simulation.simulate(run, given["fights"], given["jobs"])


def sweep(
    scenario: Scenario,
    name: str,
    values: Sequence[Any],
    *,
    fights: int = 1000,
    seed: int | None = None,
    jobs: int = 1,
    changes: Changes = None,
) -> list[Json]:
    """A simulation for each of the `values` of `name`, with its `value`."""
    inline = _inline(scenario)
    given = _checked(inline, name=name, fights=fights, seed=seed, jobs=jobs, changes=changes)
    runs = zip(values, swept(inline, given["name"], values, given["changes"], given["seed"]), strict=True)
    return [
        {"value": value, **simulation.simulate(run, given["fights"], given["jobs"])} for value, run in runs
    ]


def balance(
    scenario: Scenario,
    vary: str | None = None,
    *,
    side: str | None = None,
    win: float = 0.5,
    between: tuple[int, int] | None = None,
    fights: int = USUAL_FIGHTS,
    seed: int | None = None,
    changes: Changes = None,
) -> Json:
    """The count of the NPC `vary`, or the value that it names, that brings a side's chance nearest to `win`."""
    inline = _inline(scenario)
    given = _checked(
        inline, name=vary, side=side, win=win, between=between, fights=fights, seed=seed, changes=changes
    )
    span = range(min(ends), max(ends) + 1) if (ends := given["between"]) else None
    changed = Draft(inline).changed(given["changes"])
    balancer = Balancer(changed, given["name"], given["side"], given["win"], given["seed"], span)
    return in_english(balancer.run(given["fights"]))


def odds(attack: int, defense: int, **more: Any) -> Json:
    """Of a 99 Towers attack with so many cards. `more` are the flags of `phasekeeper odds`, and `options`."""
    return exact.attack_odds({"attack": attack, "defense": defense, **more})


def exchange_odds(pool: int, their_pool: int, **more: Any) -> Json:
    """Of a tactical exchange. `more` are the flags of `phasekeeper odds exchange`, and `options`."""
    return exact.exchange_odds({"pool": pool, "their_pool": their_pool, **more})


def roll_odds(modifier: int = 0) -> Json:
    """Of each band on 2d6, for the battle moves."""
    return exact.roll_odds({"modifier": modifier})
