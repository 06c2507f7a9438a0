import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.cards import ALL_CARDS
from solitaire.deals import read_deal_number
from solitaire.errors import InvalidDeal
from solitaire.moves import read_moves
from solitaire.puzzles import LAST_PUZZLE, counted_moves, puzzle, read_puzzle_number
from solitaire.shortcuts import safe_moves
from tests.support.positions import position


def piles(number):
    layout = puzzle(number).layout
    return " | ".join(" ".join(c.code for c in pile) for pile in (*layout.columns, layout.waste))


def test_a_number_gives_the_same_cards_in_every_release():
    assert puzzle(1).layout.foundations == (6, 5, 11, 4, 11, 10, 9, 6)
    assert piles(1) == (
        "JD 9S TD | 7S 8D | KC JS 9H | QD KS QS | QD KH TD 9D | 7D KS QH 8S | 8H QH JH | "
        "5H QC 6H KD 7S | QC JS JC 9S QS | TS TH KD | KC 6S 7H KH 8S TS JD"
    )
    many = "\n".join(map(piles, [*range(1, 201), 2**32, 2**64 + 1, LAST_PUZZLE]))
    assert hashlib.sha256(many.encode()).hexdigest()[:12] == "fcdb2e197d30"


@given(st.integers(1, LAST_PUZZLE))
def test_a_puzzle_has_every_card_face_up_in_short_piles_and_none_that_is_safe(number):
    layout, stock = puzzle(number)
    assert (stock, layout.stock, layout.unseen()) == ((), 0, ())
    assert layout.cards_up + sum(map(len, layout.columns)) + len(layout.waste) == ALL_CARDS
    assert all(2 <= len(column) <= 5 for column in layout.columns)
    assert 6 <= len(layout.waste) <= 9
    assert not list(safe_moves(layout))


@pytest.mark.parametrize("number", [0, -1, LAST_PUZZLE + 1])
def test_a_number_outside_the_range_is_refused(number):
    with pytest.raises(InvalidDeal, match="Puzzles are numbered from 1 to"):
        puzzle(number)


def test_a_pasted_number_is_read_and_anything_else_is_refused_as_no_puzzle():
    assert read_puzzle_number("#1,234") == 1234
    for text in ("", "0", "twelve", "9" * 5000):
        with pytest.raises(InvalidDeal, match="A puzzle is a whole number"):
            read_puzzle_number(text)


def test_every_move_counts_but_a_safe_card_going_up():
    opening = position("6H", "3H", "4H", "5H", up="5H 2H")
    assert counted_moves(opening, read_moves("2-f 3-f 4-f 1-f")) == 0
    assert counted_moves(opening, read_moves("1-f 2-f 3-f 4-f")) == 1
    assert counted_moves(opening, read_moves("2-3 3-f")) == 1


def test_a_deals_caption_names_no_puzzle_and_a_puzzles_no_deal():
    assert read_puzzle_number("**Puzzle 123**") == read_deal_number("Deal 123") == 123
    for read, text in ((read_puzzle_number, "Deal 123"), (read_deal_number, "puzzle #123")):
        with pytest.raises(InvalidDeal, match="has other cards"):
            read(text)
