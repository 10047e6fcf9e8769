"""The best mixed strategy of a tactical exchange."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from phasekeeper.games.tactics.analysis.matrix_game import solved
from tests.analysis.test_commands import as_json, run
from tests.blind.fights import BlindFight, npc, pc
from tests.blind.test_suggesting import draws


def odds(pool, theirs, penalty=0, their_penalty=0):
    words = ("--pool", pool, "--their-pool", theirs, "--penalty", penalty, "--their-penalty", their_penalty)
    found = as_json("odds", "exchange", *words)
    return (
        found["grid"],
        {name: Fraction(share) for name, share in found["strategy"].items()},
        Fraction(found["advantage"]),
    )


@pytest.mark.parametrize(
    "case",
    [(4, 4, 0, 0), (6, 4, 0, 0), (4, 6, 1, 0), (2, 9, 0, 3), (0, 0, 0, 0), (0, 5, 2, 2), (30, 25, 0, 1)],
)
def test_no_pure_tactic_beats_it_and_no_mix_does_better(case):
    pool, theirs, penalty, their_penalty = case
    grid, mix, advantage = odds(*case)
    assert sum(mix.values()) == 1 and min(mix.values()) >= 0

    def against(reply):
        return sum(
            share * (Fraction(grid[mine][reply]["hit"]) - Fraction(grid[mine][reply]["be_hit"]))
            for mine, share in mix.items()
        )

    assert min(map(against, grid)) == advantage
    # The other side can hold it to just that, so nothing is surer.
    assert odds(theirs, pool, their_penalty, penalty)[2] == -advantage


def test_any_game_is_solved_for_both_sides():
    luck = Random(1)
    for _ in range(200):
        rows, columns, most = luck.randint(1, 7), luck.randint(1, 7), luck.choice([1, 3, 1000])
        payoffs = [[luck.randint(-most, most) for _ in range(columns)] for _ in range(rows)]
        theirs = [[-each for each in column] for column in zip(*payoffs, strict=True)]
        (mix, value), (reply, their_value) = solved(payoffs), solved(theirs)
        assert value == -their_value
        for shares, lines, most in ((mix, theirs, -value), (reply, payoffs, value)):
            assert sum(shares) == 1 and min(shares) >= 0
            assert max(sum(a * b for a, b in zip(line, shares, strict=True)) for line in lines) == most


def test_mixes_that_are_as_good_are_blended():
    assert solved([[0, 0], [0, 0], [-1, 0]]) == ([Fraction(1, 2), Fraction(1, 2), 0], 0)
    assert max(odds(4, 4)[1].values()) < Fraction(1, 2)


def test_the_autopilot_draws_from_the_mix_that_is_shown():
    _, mix, _ = odds(4, 6)
    counts = Counter(
        each["tactic"] for each in draws(BlindFight("tactics", {"ann": pc(pool=6), "cy": npc()}), times=1000)
    )
    assert set(counts) == {name for name, share in mix.items() if share}
    assert all(abs(counts[name] / 1000 - share) < 0.05 for name, share in mix.items())
    assert f"{float(mix['defensive']):.1%}" in run("odds", "exchange", "--pool", 4, "--their-pool", 6).stdout
