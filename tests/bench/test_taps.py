import pytest

from bench.taps import count_taps
from solitaire.deals import deal
from solitaire.moves import read_moves
from tests.support.positions import position
from tests.support.winning import WINNING_MOVES, WON_DEAL


@pytest.mark.parametrize(
    ("start", "line", "taps"),
    [
        pytest.param(position("2S 7H", "8H"), "", 0, id="nothing"),
        pytest.param(position("2S 7H", "8H"), "1-2", 1, id="a tap"),
        pytest.param(position("2S 7H", "8H", "3S 8H"), "1-2", 2, id="twins ask"),
        pytest.param(position("2S 7H", "8H", ""), "1-3", 2, id="the menu"),
        pytest.param(position("2S 7H", "", ""), "1-3", 1, id="any empty column"),
        pytest.param(position("2S 7H 6H", "8H", ""), "1-3 1-2 3-2", 1, id="a carry"),
        pytest.param(position("3H", "2H", "2S", up="AH AS"), "3-f 2-f 1-f", 1, id="all up"),
        pytest.param(position("3H", "2H", "2S", up="AH AS"), "2-f 1-f", 2, id="not all up"),
        pytest.param(position("8H", stock="2S 3S 7H 4S"), "d d d", 1, id="to the next play"),
        pytest.param(position("8H", stock="2S 3S 7H 4S"), "d d", 2, id="short of it"),
    ],
)
def test_a_line_takes_the_fewest_taps_that_follow_it(start, line, taps):
    assert count_taps(start, read_moves(line)) == taps


def test_all_up_may_send_up_early_only_what_the_line_has_no_use_for():
    start = position("KS 2H", "KD 2S", "KH 7C", "8C", "KS 4D", "KH 3D", up="AH AS 3D")
    assert count_taps(start, read_moves("1-f 3-4 2-f 5-f")) == 2
    assert count_taps(start, read_moves("1-f 6-5 2-f")) == 3


def test_safe_cards_take_a_tap_only_without_autoplay():
    start, line = position("KS AH 7H", "8H"), read_moves("1-2 1-f")
    assert count_taps(start, line) == 1
    assert count_taps(start, line, autoplay=False) == 2


def test_a_whole_game_takes_far_fewer_taps_than_moves():
    taps = [count_taps(deal(WON_DEAL), WINNING_MOVES, autoplay=it) for it in (True, False)]
    assert max(taps) < len(WINNING_MOVES) * 0.75
