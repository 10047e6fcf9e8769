"""`phasekeeper odds`: the exact chances of a 99 Towers attack, with the dice games as subcommands."""

from typing import Any

import click
from rich.text import Text

from phasekeeper.cli.odds_dice import exchange, roll
from phasekeeper.cli.odds_output import AS_JSON, NUMBER, OPTION, asked_by, print_figures, table
from phasekeeper.cli.output import console, print_json
from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.names import as_card
from phasekeeper.games.shared.exact import percent
from phasekeeper.preparation.odds import FEWEST_CARDS, attack_odds

_COUNT = click.IntRange(FEWEST_CARDS, limits.CARDS_IN_A_FLIP)
_GRID = range(-1, 8)


def _cards(context: click.Context, option: click.Parameter, typed: str | None) -> list[str]:
    gone: list[str] = []
    for word in typed.split(",") if typed and "," in typed else (typed or "").split():
        if (card := as_card(word)) is None:
            raise click.BadParameter(f"{word.strip()!r} isn't a card. Write them like 9C,10D,AH.")
        if card in gone:
            raise click.BadParameter(f"{card} is there twice.")
        gone.append(card)
    return gone


def _print_attack(found: Json) -> None:
    chances = {"Hit": found["hit"], "Critical hit": found["critical"], "Defeat": found.get("defeat")}
    if len(found["shots"]) > 1:
        chances |= {"First shot hits": found["shots"][0]["hit"], "Second shot hits": found["shots"][1]["hit"]}
    print_figures(chances, {"Mean STUN": found.get("stun"), "Mean LETHAL": found["lethal"]})
    console.print()


def _print_grid(grid: dict[str, dict[str, str]], asked: tuple[str, str]) -> None:
    console.print("Chance to hit: attack cards down, defense cards across", style="bold")
    rows = table("", *map(str, _GRID))
    for attack, row in grid.items():
        cells = (
            Text(f"[{percent(hit)}]", "bold") if (attack, defense) == asked else percent(hit)
            for defense, hit in row.items()
        )
        rows.add_row(Text(attack, "bold"), *cells)
    console.print(rows)


def _require_sense(given: Json) -> None:
    if (given["attack"] is None) != (given["defense"] is None):
        raise click.UsageError("Give both --attack and --defense, or neither for the grid alone.")


@click.group(invoke_without_command=True, subcommand_metavar="[exchange | roll]")
@click.option("--attack", type=_COUNT, metavar="N", help="Attack cards, after all flips. 0 and below work.")
@click.option("--defense", "--defence", type=_COUNT, metavar="N", help="Defense cards, likewise.")
@click.option("--attack-shift", type=NUMBER, default=0, metavar="N", help="Added to the attack's value.")
@click.option(
    "--defense-shift", "--defence-shift", type=NUMBER, default=0, metavar="N", help="And the defense's."
)
@click.option("--two-guns", is_flag=True, help="The second-best card is a second shot.")
@click.option("--damage", type=NUMBER, metavar="N", help="STUN from a hit, with ER taken off.")
@click.option(
    "--stun", type=click.IntRange(1), metavar="N", help="The target's STUN, for the chance of defeat."
)
@click.option("--lethal", type=click.IntRange(1), metavar="N", help="The target's LETHAL, likewise.")
@click.option("--attack-discards", callback=_cards, metavar="CARDS", help="Cards gone, like 9C,10D,AH.")
@click.option("--defense-discards", callback=_cards, metavar="CARDS", help="From the defender's deck.")
@click.option("--one-deck", is_flag=True, help="Both sides draw on the attacker's deck.")
@OPTION
@AS_JSON
@click.pass_context
def command(context: click.Context, /, **given: Any) -> None:
    """Shows the exact odds of an attack, an exchange or a roll.

    For 99 Towers: phasekeeper odds --attack 4 --defense 3
    """
    if context.invoked_subcommand:
        if any(value not in (None, 0, (), []) for value in given.values()):
            raise click.UsageError(f'Put "{context.invoked_subcommand}" before the options.')
        return
    _require_sense(given)
    asked = asked_by(given)
    found = attack_odds(asked) if given["attack"] is not None else {}
    grid = {
        str(attack): {
            str(defense): attack_odds(asked | {"attack": attack, "defense": defense})["hit"]
            for defense in _GRID
        }
        for attack in _GRID
    }
    if given["as_json"]:
        print_json(found | {"grid": grid})
        return
    if found:
        _print_attack(found)
    _print_grid(grid, (str(given["attack"]), str(given["defense"])))


command.add_command(exchange)
command.add_command(roll)
