import pytest

from solitaire.deals import deal
from solitaire.moves import read_moves, write_moves
from solitaire.solver.search.shortening import shortened
from tests.support.positions import position
from tests.support.solver_games import EASY_DEAL, fair_game


@pytest.mark.parametrize(
    ("line", "short"),
    [
        pytest.param("1-3 d 3-1 w-f", "d w-f", id="there and back"),
        pytest.param("w-3 d w-f 3-f", "d w-f w-f", id="it could have waited"),
        pytest.param("1-4 4-3 1-f", "1-3 1-f", id="by way of another column"),
        pytest.param("1-3 1-2 3-2 2-3 2-f", "1-3 1-f", id="a whole run moved for nothing"),
    ],
)
def test_a_detour_is_dropped(line, short):
    start = position("8H 7H", "9H", "", "8H", waste="2S", stock="AS", up="7H")
    assert write_moves(shortened(start, read_moves(line))) == short


def test_moves_that_the_line_needs_are_kept():
    start, line = position("AS 8H 7H", "9H", ""), read_moves("1-3 1-2 1-f")
    assert tuple(shortened(start, line)) == line


def test_a_shortened_game_still_wins():
    moves = fair_game(EASY_DEAL).moves
    short = shortened(deal(EASY_DEAL), moves)
    assert len(short) < len(moves)
    assert deal(EASY_DEAL).after_all(short).layout.won
