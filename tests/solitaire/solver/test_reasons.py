import pytest

from solitaire.moves import read_moves
from solitaire.solver import hint
from solitaire.solver.reasons import why_draw, why_play
from tests.positions import position

KINGS_UP = "KS KS KC KC KD KD KH"


@pytest.mark.parametrize(
    ("start", "plan", "reason"),
    [
        (
            position("KH", "QH", up=f"{KINGS_UP} JH", fill=""),
            "2-f 1-f",
            "wins the game in two moves",
        ),
        (position("7H", "8H"), "1-2", "empties column 1"),
        (position("6H 7H", "8H"), "1-2 1-2", "frees column 1 in two moves"),
        (position("AS 7H", "8H"), "1-2", "uncovers A♠, which can go up"),
        (position("KS QC 7H", "8H"), "1-2 1-3", "uncovers Q♣, which can then go onto K♣"),
        (position("9S 7H", "8H", waste="8S"), "1-2 w-1", "uncovers 9♠ as a place for 8♠"),
        (position("9S 7H", "8H", waste="6H"), "1-2 w-2", "makes a place for 6♥ from the waste"),
        (position("9S 7H", waste="8H", up="6H"), "1-f w-f", "lets 8♥ follow it up"),
        (position("AS 9S 7H", "8H"), "1-2", "digs towards A♠, which can go up, under one more"),
        (position("8H", waste="7H"), "w-1", "clears the waste"),
        (
            position("8H", waste="5S 7H", stock="2C"),
            "w-1",
            "saves 7♥ from being buried by the next draw",
        ),
        (position("8H", waste="5S 7H"), "w-1", "uncovers 5♠ in the waste"),
        (
            position("9S 7H", "8H", waste="QC"),
            "1-2 w-3",
            "starts two moves that take Q♣ off the waste",
        ),
        (position("9S 7H", up="6H"), "1-f", "scores, and uncovers 9♠"),
        (position("9S 7H", "8H", "5D", up="4D"), "1-2 3-f", "starts two moves that send 5♦ up"),
    ],
)
def test_a_reason_tells_what_comes_of_the_move(start, plan, reason):
    assert why_play(start.layout, read_moves(plan)) == reason


def test_a_column_that_is_only_swapped_for_another_is_not_called_freed():
    layout = position("7H", "", waste="QC").layout
    assert "column" not in why_play(layout, read_moves("1-2 w-3"))


@pytest.mark.parametrize(
    ("start", "plan", "reason"),
    [
        (position("7H", "8H"), "1-2", "7♥ can go onto 8♥ later, so see the next card first"),
        (position("7H"), "", "nothing else can move"),
        (position("2S 7H", ""), "", "an empty column is worth keeping for a better moment"),
        (position("2S 7H", "8H"), "", "no move gains anything yet"),
    ],
)
def test_a_draw_is_explained_by_what_it_passes_over(start, plan, reason):
    assert why_draw(start.layout, read_moves(plan)).startswith(reason)


def test_a_draw_comes_with_its_odds():
    layout = position("KH", stock="QH 9H TH JH", up=f"{KINGS_UP} 8H", fill="").layout
    assert why_draw(layout, []).endswith("2 of 4 unseen cards would go up or onto a card")


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (position("AH"), "an ace is never any use on the table"),
        (position("7H", up="6H 6H"), "both 6♥ are up, so nothing is left to put on it"),
    ],
)
def test_a_safe_card_is_hinted_first_with_what_makes_it_safe(start, reason):
    assert hint(start.layout).reason == reason
