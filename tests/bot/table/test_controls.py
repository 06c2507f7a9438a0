"""The `moves` controls, in positions that are hard to reach by playing."""

import pytest

from bot.chat.message import Menu, Style
from bot.features.play.messages import suggestions, without_game_name
from bot.kinds import Kind
from bot.table.controls import controls
from bot.table.status import status
from solitaire.deals import deal
from solitaire.lines import play_line
from solitaire.moves import Move
from solitaire.solver import Hint
from tests.support.positions import position
from tests.support.tables import with_moves
from tests.support.winning import WINNING_MOVES, WON_DEAL

TWINS = ("KS 4H", "QS 4H", "JS 5H", "TS 5H", "9S 6H", "8S 6H", "7S 7H", "6S 7H", "5S 8H", "")
CROWDED = position(*TWINS, waste="3H", stock="AS", up="3H 2H").layout


def labels(layout):
    return [button.label for row in controls(with_moves(layout))[:3] for button in row]


def test_what_does_not_fit_goes_in_a_menu_and_the_rows_stay_five():
    rows = controls(with_moves(CROWDED))
    assert [isinstance(row, Menu) for row in rows] == [False, False, False, True, False]
    assert len(rows[3].options) > 10


def test_a_hinted_move_has_a_button_even_when_it_is_in_the_menu():
    rows = controls(
        with_moves(CROWDED, hint=Hint(Move.from_code("w-10"), "a reason"), kind=Kind.PRACTICE)
    )
    assert (rows[4][-1].label, rows[4][-1].custom_id[-6:]) == ("Play it", "w-10:1")


def test_a_hinted_button_plays_into_the_column_that_the_hint_names():
    layout = position("2S 7H", "", "", "").layout
    table = with_moves(layout, hint=Hint(Move.from_code("1-4"), "a reason"))
    (marked,) = [it for row in controls(table)[:3] for it in row if it.style is Style.primary]
    assert marked.custom_id.endswith(":1-4")
    assert "7♥ to column 4" in status(table)


def test_a_run_has_a_button():
    assert "1: J♠×2→Q♠" in labels(position("2H JS TS", "3H QS", "").layout)


def test_twin_destinations_are_told_apart_by_their_columns():
    assert labels(position("7H", "2S 8H", "3S 8H").layout)[:2] == ["1: 7♥→8♥ (2)", "1: 7♥→8♥ (3)"]


@pytest.mark.parametrize("layout", [CROWDED, position("7S", "7C", "8S", "8C").layout])
def test_no_two_labels_differ_only_by_a_suit_sign(layout):
    rows = controls(with_moves(layout))
    every = [it.label for row in rows[:3] for it in row if it.enabled]
    every += [it.label for it in rows[3].options]
    without_suits = {label.translate(dict.fromkeys(map(ord, "♠♥♣♦"))) for label in every}
    assert len(without_suits) == len(every)


def test_a_suggestions_name_can_be_typed_and_means_the_same_move():
    now = deal(WON_DEAL)
    crowded = position(*TWINS, waste="3H", stock="AS", up="3H 2H")
    for at in [crowded, *[(now := now.after(move)) for move in WINNING_MOVES]]:
        for choice in suggestions(at.layout, "Ranked", ""):
            assert play_line(at, without_game_name(choice.name)) == play_line(at, choice.value)
