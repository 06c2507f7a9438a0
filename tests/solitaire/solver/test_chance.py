from statistics import fmean

from solitaire.deals import deal
from solitaire.moves import DRAW
from solitaire.solver import win_chance
from solitaire.solver.chance import percent
from tests.support.solver_games import (
    EASY_DEAL,
    HARD_DEAL,
    brute_force,
    endgame,
    fair_game,
    positions_along,
)


def test_a_new_deal_is_won_about_as_often_as_the_fair_player_wins():
    assert 0.18 < fmean(win_chance(deal(number).layout) for number in range(1, 201)) < 0.24


def test_the_chance_rises_through_a_win_and_falls_through_a_loss():
    def late(number):
        positions = positions_along(deal(number), fair_game(number).moves)
        return win_chance(next(it.layout for it in positions if it.layout.stock == 4))

    assert 0 < late(HARD_DEAL) < 0.1 < 0.8 < late(EASY_DEAL) < 1


def test_with_no_stock_the_chance_is_exact():
    endings = [it.after_all([DRAW] * 2) for it in map(endgame, range(30))]
    known = {it.layout: won for it in endings if (won := brute_force(it)) is not None}
    assert set(known.values()) == {True, False}
    assert {layout: win_chance(layout) for layout in known} == known


def test_only_a_certain_chance_is_written_as_none_or_all():
    assert [percent(it) for it in (0, 0.001, 0.414, 0.999, 1)] == ["0%", "1%", "41%", "99%", "100%"]
