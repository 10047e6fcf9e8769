"""`phasekeeper odds exchange` and `phasekeeper odds roll`."""

from typing import Any

import click

from phasekeeper.cli.odds_output import AS_JSON, NUMBER, OPTION, options_for, print_figures, table
from phasekeeper.cli.output import console, print_json
from phasekeeper.engine import limits
from phasekeeper.engine.records import typed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.names import as_word
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.games.battle_moves.analysis.odds import band_chances
from phasekeeper.games.shared.exact import fraction, percent
from phasekeeper.games.shared.packs import entry_in
from phasekeeper.games.tactics.analysis.dice_odds import hit_chance, wound_chances
from phasekeeper.games.tactics.analysis.strategy import Mix, best_mix
from phasekeeper.games.tactics.game import GAME
from phasekeeper.games.tactics.model.options import TacticsOptions
from phasekeeper.games.tactics.model.pack import Cell, ChartedPack

_POOL = click.IntRange(0, limits.DICE_IN_A_ROLL)
_BANDS = {3: "10+", 2: "7-9", 1: "6-"}


def _pair(options: TacticsOptions, given: Json, cell: Cell) -> Json:
    pools = given["pool"], given["their_pool"]
    net, their_net = cell.offense - given["penalty"], -cell.defense - given["their_penalty"]
    found = {
        "hit": hit_chance(pools, options.success_on, net),
        "be_hit": hit_chance((pools[1], pools[0]), options.success_on, their_net),
    }
    return found if given["damage"] is None else found | wound_chances(options, pools, net, given["damage"])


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


def _print_mix(pack: ChartedPack, mix: Mix) -> None:
    console.print("Your best mix: draw your tactic by lot, in these shares", style="bold")
    rows = table("", "")
    for tactic, share in mix.shares.items():
        if share:
            rows.add_row(pack.labels[tactic], percent(float(share), 1))
    console.print(rows)
    console.print(
        f"Whatever they play, your chance to hit less theirs is at least {float(mix.advantage):+.1%}."
    )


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
    options = typed(options_for("tactics", given["settings"]), TacticsOptions)
    pack = GAME.compile(builtin_pack("tactics"))
    chosen = as_word(given["tactic"]), as_word(given["their_tactic"])
    for tactic in chosen:
        entry_in(pack.tactics, tactic, say("tactic"))
    grid = {
        mine: {theirs: _pair(options, given, cell) for theirs, cell in row.items()}
        for mine, row in pack.chart.items()
    }
    found = grid[chosen[0]][chosen[1]]
    pools, penalties = (given["pool"], given["their_pool"]), (given["penalty"], given["their_penalty"])
    mix = best_mix(pack, pools, options.success_on, penalties)
    if given["as_json"]:
        shares = {tactic: fraction(*share.as_integer_ratio()) for tactic, share in mix.shares.items()}
        advantage = fraction(*mix.advantage.as_integer_ratio())
        print_json(found | {"grid": grid, "strategy": shares, "advantage": advantage})
        return
    labels = {
        "hit": "Hit",
        "be_hit": "Be hit",
        "shaken": "Shake them",
        "serious": "Wound them",
        "out": "Put them out",
    }
    print_figures({labels[name]: chance for name, chance in found.items()})
    console.print()
    _print_chart(pack, grid)
    console.print()
    _print_mix(pack, mix)


@click.command()
@click.option("--modifier", "--stat", type=NUMBER, default=0, metavar="N", help="The stat, with any bonuses.")
@AS_JSON
def roll(modifier: int, as_json: bool) -> None:
    """Shows the odds of each band on 2d6, for the battle moves."""
    bands = {_BANDS[points]: chance for points, chance in band_chances(modifier).items()}
    if as_json:
        print_json(bands)
    else:
        print_figures(bands)
