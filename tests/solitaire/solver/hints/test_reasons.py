import pytest

from solitaire.moves import read_moves
from solitaire.solver import hint
from solitaire.solver.hints.reasons import why_draw, why_play
from tests.support.positions import position

KINGS_UP = "KS KS KC KC KD KD KH"


@pytest.mark.parametrize(
    ("start", "plan", "reason"),
    [
        (
            position("KH", "QH", up=f"{KINGS_UP} JH", fill=""),
            "2-f 1-f",
            "wins the game in 2 moves",
        ),
        (position("7H", "8H"), "1-2", "empties column 1"),
        (position("6H 7H", "8H"), "1-2 1-2", "frees column 1 in 2 moves"),
        (position("AS 7H", "8H"), "1-2", "uncovers A♠, which can go up"),
        (position("KS QC 7H", "8H"), "1-2 1-3", "uncovers Q♣, which can then go onto K♣"),
        (position("9S 7H", "8H", waste="8S"), "1-2 w-1", "uncovers 9♠ as a place for 8♠"),
        (position("9S 7H", "8H", waste="6H"), "1-2 w-2", "makes a place for 6♥ (waste)"),
        (position("9S 7H", waste="8H", up="6H"), "1-f w-f", "lets 8♥ follow it up"),
        (position("AS 9S 7H", "8H"), "1-2", "digs towards A♠, which can go up, under 1 more card"),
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
            "uncovers 9♠, and puts 7♥ in sequence",
        ),
        (position("7H 7H", up="6H 6H"), "1-f", "uncovers 7♥ (the other one), which can go up"),
        (position("7H 7H", up="6H"), "1-f", "scores, and uncovers 7♥ (the other one)"),
        (position("8H", waste="7H 7H"), "w-1", "uncovers 7♥ (the other one) in the waste"),
        (position("9S 7H", up="6H"), "1-f", "scores, and uncovers 9♠"),
        (
            position("9S 7H", "8H", "5D 6H", up="3D"),
            "1-2 3-2",
            "makes a place for 6♥ (column 3)",
        ),
        (position("2S 8H 7H", "9H", ""), "1-3 1-2 3-2", "starts to carry 8♥×2 onto 9♥"),
        (
            position("5H 4H", "9S 7H", "8H", "5D", up="4D"),
            "2-3",
            "uncovers 9♠, and puts 7♥ in sequence; moving 5♦ up would take away a place for 4♦",
        ),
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
        (
            position("7H", "8H", waste="2S"),
            "1-2",
            "2♠ has nowhere to go, and 7♥ can still go onto 8♥ after the draw",
        ),
        (position("7H"), "", "the waste is empty, and "),
        (
            position("2S 7H", "", waste="4D"),
            "",
            "4♦ should wait, as moving 4♦ into an empty column would use up room",
        ),
        (
            position("AS 9D 8H", waste="7H"),
            "",
            "7♥ should wait, as moving 7♥ onto 8♥ would bury A♠ deeper in column 1",
        ),
        (
            position("2H 9S", waste="2H", up="AH"),
            "",
            "2♥ should wait, as moving 2♥ up would take that place from the other 2♥",
        ),
        (
            position("2S 7H", "8H"),
            "",
            "the waste is empty, and moving 7♥ onto 8♥ would make column 2 harder to empty",
        ),
    ],
)
def test_a_draw_is_explained_by_what_it_passes_over(start, plan, reason):
    assert why_draw(start.layout, read_moves(plan)).startswith(reason)


def test_a_draw_comes_with_its_odds():
    layout = position("KH", stock="QH TH JH", up=f"{KINGS_UP} 9H", fill="").layout
    assert why_draw(layout, []).endswith("2 of 3 unseen cards would go up or onto a card")


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (position("AH"), "an ace is never any use on the table"),
        (position("7H", up="6H 6H"), "both 6♥ are up, so nothing is left to put on it"),
    ],
)
def test_a_safe_card_is_hinted_first_with_what_makes_it_safe(start, reason):
    assert hint(start.layout).reason == reason
