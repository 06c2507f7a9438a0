import math
import random
from pathlib import Path

import pytest

from solitaire.solver import curves
from tools.chances import fit, self_play, source


def test_a_fit_finds_the_curve_that_made_its_samples():
    chance = random.Random(1)
    costs = [chance.randrange(100_000) for _ in range(5_000)]
    samples = [(it, chance.random() < 1 / (1 + math.exp((it - 40_000) / 15_000))) for it in costs]
    assert fit(samples) == pytest.approx((40_000, 15_000), rel=0.05)


def test_the_script_writes_the_curves_as_they_stand():
    assert source(curves.CURVES) == Path(curves.__file__).read_text(encoding="utf-8")


def test_games_that_are_kept_are_not_played_again(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("1000000 d d\n")
    games = list(self_play(file, 2))
    assert [len(moves) > 2 for _, moves in games] == [False, True]
    assert list(self_play(file, 2)) == games
    assert len(file.read_text().splitlines()) == 2
