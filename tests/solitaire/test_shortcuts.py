from random import Random

import pytest

from solitaire.moves import write_moves
from solitaire.shortcuts import all_up, can_draw_to_next_play, draw_to_next_play, safe_moves
from tests.support.endgames import endgame, winnable
from tests.support.positions import position


def test_a_card_is_safe_only_when_both_foundations_have_reached_the_rank_below():
    assert write_moves(safe_moves(position("2H", up="AH").layout)) == ""
    assert write_moves(safe_moves(position("2H", up="AH AH").layout)) == "1-f"
    assert write_moves(safe_moves(position("2H", up="5H AH").layout)) == "1-f"


def test_safe_cards_follow_one_another():
    assert write_moves(safe_moves(position("2H AH", waste="AH").layout)) == "1-f w-f 1-f"


def test_safe_cards_never_turn_a_won_endgame_into_a_lost_one_as_other_cards_up_do():
    won = list(filter(winnable, (endgame(Random(seed)) for seed in range(500))))
    safe = [start.after_all(moves) for start in won if (moves := list(safe_moves(start.layout)))]
    assert len(safe) > 100
    assert all(map(winnable, safe))
    # These endgames are tight enough to tell: sending up all that can go loses some.
    assert not all(winnable(start.after_all(all_up(start.layout))) for start in won)


def test_all_up_sends_up_everything_and_picks_the_twin_that_frees_more():
    layout = position("KS 2H", "4H 3H 2H", waste="5H", up="AH").layout
    assert write_moves(all_up(layout)) == "2-f 2-f 2-f w-f"


def test_drawing_to_the_next_play_stops_at_a_card_that_can_be_played():
    start = position("8H", waste="2S", stock="3S 4S 7H 5S")
    assert write_moves(draw_to_next_play(start, autoplay=True)) == "d d d"


def test_drawing_to_the_next_play_passes_over_safe_cards_only_with_autoplay():
    start = position("8H", waste="3S", stock="AD 4S 7H 5S")
    assert write_moves(draw_to_next_play(start, autoplay=True)) == "d w-f d d"
    assert write_moves(draw_to_next_play(start, autoplay=False)) == "d"


def test_drawing_to_the_next_play_stops_when_safe_cards_empty_a_column():
    start = position("2D", waste="3S", stock="AD 4S 5S", up="AD")
    assert write_moves(draw_to_next_play(start, autoplay=True)) == "d w-f 1-f"


def test_drawing_to_the_next_play_never_buries_a_choice():
    assert not can_draw_to_next_play(position("8H", waste="7H", stock="2S").layout)
    assert not can_draw_to_next_play(position("", stock="2S").layout)
    assert not can_draw_to_next_play(position(waste="7H").layout)


def test_drawing_stops_at_a_card_that_can_be_played_after_other_moves():
    start = position("8H 4C", "5C", waste="2S", stock="3S 7H 5S")
    drawn = tuple(draw_to_next_play(start, autoplay=True))
    assert write_moves(drawn) == "d d"
    assert not can_draw_to_next_play(start.after_all(drawn).layout)


@pytest.mark.parametrize("columns", [("4C", "5C"), ("8H 9D 4C", "5C", "TD"), ("KS 6H", "8H 3D")])
def test_any_way_to_a_place_for_the_waste_card_is_a_choice(columns):
    assert not can_draw_to_next_play(position(*columns, waste="7H", stock="2S", up="2D").layout)


def test_drawing_passes_a_move_that_was_there_and_stops_at_one_that_appears():
    start = position("KS 4C", "5C", "KS 9H 2D", "TH", waste="3S", stock="4S AD 5S 6S", up="AD")
    assert write_moves(draw_to_next_play(start, autoplay=True)) == "d d w-f 3-f"
