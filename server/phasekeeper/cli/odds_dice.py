"""`phasekeeper odds exchange` and `phasekeeper odds roll`."""

from fractions import Fraction
from typing import Any

import click

from phasekeeper.cli.odds_output import AS_JSON, NUMBER, OPTION, asked_by, print_figures, table
from phasekeeper.cli.output import console, print_json
from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.exact import percent
from phasekeeper.games.tactics.model.pack import ChartedPack
from phasekeeper.preparation.odds import exchange_odds, roll_odds, usual_chart

_POOL = click.IntRange(0, limits.DICE_IN_A_ROLL)


def _print_chart(pack: ChartedPack, grid: Json) -> None:
    console.print("Chance to hit / to be hit: your tactic down, theirs across", style="bold")
    rows = table("", *(str(number) for number in range(1, len(grid) + 1)))
    rows.padding = (0, 1, 0, 0)
    for number, (tactic, row) in enumerate(grid.items(), 1):
        cells = (
            f"{percent(each['hit'])}/{percent(each['be_hit'])}".replace("%", "") for each in row.values()
        )
        rows.add_row(f"{number} {pack.labels[tactic]}", *cells)
    console.print(rows)


def _print_mix(pack: ChartedPack, found: Json) -> None:
    console.print("Your best mix: draw your tactic by lot, in these shares", style="bold")
    rows = table("", "")
    for tactic, share in found["strategy"].items():
        if Fraction(share):
            rows.add_row(pack.labels[tactic], percent(share, 1))
    console.print(rows)
    advantage = float(Fraction(found["advantage"]))
    console.print(f"Whatever they play, your chance to hit less theirs is at least {advantage:+.1%}.")


@click.command()
@click.option("--pool", type=_POOL, required=True, metavar="N", help="Your dice.")
@click.option("--their-pool", type=_POOL, required=True, metavar="N", help="Your opponent's.")
@click.option("--tactic", default="direct", metavar="NAME", help="Yours. The default is direct.")
@click.option("--their-tactic", default="direct", metavar="NAME", help="Your opponent's.")
@click.option(
    "--penalty", type=NUMBER, default=0, metavar="N", help="What distance and cover cost your attack."
)
@click.option("--their-penalty", type=NUMBER, default=0, metavar="N", help="And your opponent's.")
@click.option("--damage", type=NUMBER, metavar="N", help="Your weapon's, less their armor, for the wounds.")
@OPTION
@AS_JSON
def exchange(**given: Any) -> None:
    """Shows the odds of a tactical exchange, and the best mix of tactics."""
    found, pack = exchange_odds(asked_by(given)), usual_chart()
    if given["as_json"]:
        print_json(found)
        return
    labels = {
        "hit": "Hit",
        "be_hit": "Be hit",
        "shaken": "Shake them",
        "serious": "Wound them",
        "out": "Put them out",
    }
    print_figures({label: found.get(name) for name, label in labels.items()})
    console.print()
    _print_chart(pack, found["grid"])
    console.print()
    _print_mix(pack, found)


@click.command()
@click.option("--modifier", "--stat", type=NUMBER, default=0, metavar="N", help="The stat, with any bonuses.")
@AS_JSON
def roll(modifier: int, as_json: bool) -> None:
    """Shows the odds of each band on 2d6, for the battle moves."""
    bands = roll_odds({"modifier": modifier})
    if as_json:
        print_json(bands)
    else:
        print_figures(bands)
