import pytest

from solitaire.moves import Move, read_moves, write_moves
from solitaire.plays import Play
from solitaire.solver.moments.advice import advise
from tests.support.positions import position


def advice(start, played, plan, recovery=""):
    play = Play(*Move.from_code(played))
    return advise(start.layout, play, read_moves(plan), read_moves(recovery))


@pytest.mark.parametrize(
    ("start", "played", "plan", "better", "reason"),
    [
        (
            position("9S 2H", "5C", "6C", waste="3H", up="AH", stock="2C"),
            "d",
            "2-3 1-f w-f",
            "1-f w-f",
            "You drew and buried 3♥. Moving 2♥ up looks better. It would have let 3♥ go up.",
        ),
        (
            position("AS 5C", "6C", waste="2S", stock="2C"),
            "d",
            "1-2 1-f w-f",
            "1-2 1-f w-f",
            "You drew and buried 2♠. Moving 5♣ onto 6♣ looks better. It would have let 2♠ go up.",
        ),
        (
            position("8H", waste="AS 7H", stock="2C"),
            "d",
            "w-1 w-f",
            "w-1",
            "You drew and buried 7♥. Moving 7♥ onto 8♥ looks better. "
            "It would have uncovered A♠, ready to go up.",
        ),
        (
            position("QD", waste="JD JD", stock="2C"),
            "d",
            "w-1",
            "w-1",
            "You drew and buried J♦. Moving J♦ onto Q♦ looks better. "
            "It would have uncovered J♦ (the other one).",
        ),
        (
            position("AS 9D", "", waste="4H", stock="2C"),
            "w-2",
            "1-2 1-f",
            "1-2 1-f",
            "You filled your only empty column with 4♥. "
            "Moving 9♦ into an empty column looks better. It would have let A♠ go up.",
        ),
        (
            position("AS 8H 7H", "9H", "", waste="4D", stock="2C"),
            "w-3",
            "1-3 1-2 3-2 1-f",
            "1-3 1-2 3-2 1-f",
            "You filled your only empty column with 4♦. "
            "Moving 8♥×2 onto 9♥ looks better. It would have let A♠ go up.",
        ),
        (
            position("", waste="KH", stock="2C"),
            "w-1",
            "",
            "d",
            "You filled your only empty column with K♥. "
            "Drawing looks better: a king fits on no card, so it keeps the space until it goes up.",
        ),
        (
            position("9S 5H", "5H", up="4H"),
            "1-f",
            "2-f",
            "2-f",
            "You moved 5♥ (column 1) up, which took that place from the other 5♥. "
            "Moving 5♥ (column 2) up looks better. It would have emptied column 2.",
        ),
        (
            position("9S 5H", "AS 4H", up="4H"),
            "1-f",
            "2-1 2-f",
            "2-1 2-f",
            "You moved 5♥ up, which took away a place for 4♥. "
            "Moving 4♥ onto 5♥ looks better. It would have let A♠ go up.",
        ),
        (
            position("AS 8H", "9H", "2D 7H"),
            "3-1",
            "1-2 1-f",
            "1-2 1-f",
            "You moved 7♥ onto 8♥, which buried A♠ deeper in column 1. "
            "Moving 8♥ onto 9♥ looks better. It would have let A♠ go up.",
        ),
    ],
)
def test_advice_tells_the_harm_and_the_part_of_the_plan_that_avoids_it(
    start, played, plan, better, reason
):
    found = advice(start, played, plan)
    assert (write_moves(found.better), found.reason) == (better, reason)


def test_a_plan_that_may_as_well_begin_with_the_play_is_no_advice():
    start = position("2S 7H", "8H", "2D 5C", "6C")
    assert advice(start, "1-2", "1-2", recovery="") is None
