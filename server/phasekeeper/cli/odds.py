"""`phasekeeper odds`: the exact chances of a 99 Towers attack, with the dice games as subcommands."""

from typing import Any

import click
from rich.text import Text

from phasekeeper.cli.odds_dice import exchange, roll
from phasekeeper.cli.odds_output import AS_JSON, NUMBER, OPTION, options_for, print_figures, table
from phasekeeper.cli.output import console, print_json
from phasekeeper.engine import limits
from phasekeeper.engine.records import plain, typed
from phasekeeper.engine.values import Json
from phasekeeper.formats.names import as_card
from phasekeeper.games.shared.exact import percent
from phasekeeper.games.towers.analysis.odds import Stakes, defeat, figures, stakes_of
from phasekeeper.games.towers.analysis.piles import WHOLE_DECK, Pile, pile_of
from phasekeeper.games.towers.model.options import TowersOptions

_COUNT = click.IntRange(2 - limits.CARDS_IN_A_FLIP, limits.CARDS_IN_A_FLIP)
_GRID = range(-1, 8)


def _left_after(context: click.Context, option: click.Parameter, typed: str | None) -> Pile | None:
    if typed is None:
        return None
    gone: list[str] = []
    for word in typed.split(",") if "," in typed else typed.split():
        if (card := as_card(word)) is None:
            raise click.BadParameter(f"{word.strip()!r} isn't a card. Write them like 9C,10D,AH.")
        if card in gone:
            raise click.BadParameter(f"{card} is there twice.")
        gone.append(card)
    return WHOLE_DECK.without(pile_of(gone))


def _stakes(options: TowersOptions, given: Json, attack: int, defense: int) -> Stakes:
    shot = (given["attack_shift"] - given["defense_shift"], given["damage"] or 0)
    theirs = None if given["one_deck"] else given["defense_discards"] or WHOLE_DECK
    shots = [shot] * (2 if given["two_guns"] and attack >= 2 else 1)
    return stakes_of(options, (attack, defense), shots, (given["attack_discards"] or WHOLE_DECK, theirs))


def _attack(stakes: Stakes, given: Json) -> Json:
    found: Json = plain(figures(stakes))
    if given["damage"] is None:
        del found["stun"]
    if given["stun"] or given["lethal"]:
        found["defeat"] = defeat(stakes, given["stun"] or float("inf"), given["lethal"] or float("inf"))
    return found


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
    if given["one_deck"] and given["defense_discards"]:
        raise click.UsageError("With --one-deck, give its discards as --attack-discards.")
    if given["stun"] and given["damage"] is None:
        raise click.UsageError("--stun needs --damage.")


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
@click.option("--attack-discards", callback=_left_after, metavar="CARDS", help="Cards gone, like 9C,10D,AH.")
@click.option("--defense-discards", callback=_left_after, metavar="CARDS", help="From the defender's deck.")
@click.option("--one-deck", is_flag=True, help="Both sides draw on the attacker's deck.")
@OPTION
@AS_JSON
@click.pass_context
def command(context: click.Context, /, **given: Any) -> None:
    """Shows the exact odds of an attack, an exchange or a roll.

    For 99 Towers: phasekeeper odds --attack 4 --defense 3
    """
    if context.invoked_subcommand:
        if any(value not in (None, 0, ()) for value in given.values()):
            raise click.UsageError(f'Put "{context.invoked_subcommand}" before the options.')
        return
    _require_sense(given)
    options, found = typed(options_for("99-towers", given["settings"]), TowersOptions), {}
    if given["attack"] is not None:
        found = _attack(_stakes(options, given, given["attack"], given["defense"]), given)
    grid = {
        str(attack): {
            str(defense): figures(_stakes(options, given, attack, defense)).hit for defense in _GRID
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
