"""The best mixed strategy of a zero-sum game, in exact fractions."""

from collections.abc import Sequence
from fractions import Fraction

Payoffs = Sequence[Sequence[int]]
#: A row that is favored by one part in this many is played as much as it can be at no cost.
_NUDGE = 2**40


def solved(payoffs: Payoffs) -> tuple[list[Fraction], Fraction]:
    """How often to play each row, and the mean payoff that no column can then hold it below.

    Where several mixes are as good, this blends them, so as to be the harder to foresee.
    """
    mix, reply = _simplex(payoffs)
    value, mixes = _worst(payoffs, mix), [mix]
    for favored, row in enumerate(payoffs):
        if _mean(row, reply) == value and not any(each[favored] for each in mixes):
            nudged = [
                [each * _NUDGE + (place == favored) for each in line] for place, line in enumerate(payoffs)
            ]
            other, _ = _simplex(nudged)
            if other[favored] and _worst(payoffs, other) == value:
                mixes.append(other)
    return [sum(shares, Fraction(0)) / len(mixes) for shares in zip(*mixes, strict=True)], value


def _mean(payoffs: Sequence[int], shares: Sequence[Fraction]) -> Fraction:
    return sum((payoff * share for payoff, share in zip(payoffs, shares, strict=True) if share), Fraction(0))


def _worst(payoffs: Payoffs, mix: Sequence[Fraction]) -> Fraction:
    return min(_mean(column, mix) for column in zip(*payoffs, strict=True))


def _simplex(payoffs: Payoffs) -> tuple[list[Fraction], list[Fraction]]:
    """A best mix of rows, and one of columns. It pivots in whole numbers, by Bland's rule, which can't cycle."""
    rows, columns = len(payoffs), len(payoffs[0])
    lift = 1 - min(map(min, payoffs))
    table = [[*(each + lift for each in row), 1] for row in payoffs] + [[*[-1] * columns, 0]]
    # The variables down the side and along the top. Columns have the numbers from `rows` on.
    side, top = list(range(rows)), list(range(rows, rows + columns))
    divisor = 1
    while improving := [place for place in range(columns) if table[-1][place] < 0]:
        column = min(improving, key=top.__getitem__)
        limits = [
            (Fraction(line[-1], line[column]), side[place], place)
            for place, line in enumerate(table[:-1])
            if line[column] > 0
        ]
        row = min(limits)[-1]
        divisor = _pivot(table, row, column, divisor)
        side[row], top[column] = top[column], side[row]
    *prices, total = table[-1]
    mine = dict(zip(top, prices, strict=True))
    theirs = {variable: line[-1] for variable, line in zip(side, table[:-1], strict=True)}
    return (
        [Fraction(mine.get(row, 0), total) for row in range(rows)],
        [Fraction(theirs.get(rows + column, 0), total) for column in range(columns)],
    )


def _pivot(table: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Gives the next divisor. Every division here comes out even."""
    chosen = table[row]
    pivot = chosen[column]
    for line in table:
        if line is not chosen:
            factor = line[column]
            line[:] = [
                (own * pivot - other * factor) // divisor for own, other in zip(line, chosen, strict=True)
            ]
            line[column] = -factor
    chosen[column] = divisor
    return pivot
