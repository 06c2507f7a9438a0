"""Carrying a run, and what a tap on a card does."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from itertools import product, starmap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.errors import IllegalMove
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, FOUNDATION, SOURCES, WASTE, read_moves
from solitaire.pad import tapped
from solitaire.plays import Play, after_play, first_play, plays, single_moves
from tests.support.positions import choices, position, roomy_layouts

LONG_RUN = "2D QS JS TS 9S 8S 7S 6S 5S 4S"


@given(roomy_layouts)
def test_a_carried_run_replays_as_legal_single_moves_and_is_known_again(layout):
    for play in plays(layout):
        moves = single_moves(layout, play)
        assert reduce(Layout.after, moves, layout) == after_play(layout, play)
        assert first_play(layout, moves) == (play, len(moves))


@given(roomy_layouts)
def test_the_plays_of_one_card_are_the_layouts_choices(layout):
    singles = {after_play(layout, play).shape for play in plays(layout) if play.cards == 1}
    assert singles <= {layout.after(move).shape for move in choices(layout)}
    every = {after_play(layout, play).shape for play in plays(layout)}
    assert every >= {layout.after(move).shape for move in choices(layout)}


# Of so few cards, many columns are alike.
_alike = st.lists(st.sampled_from(["", "7H", "8H", "8H 7H", "9H", "9H 8H", "9H 8H 7H"]), max_size=7)
alike_layouts = _alike.map(lambda columns: position(*columns, waste="7H", up="6H").layout)


@given(roomy_layouts | alike_layouts)
def test_one_play_is_offered_for_each_shape_that_can_be_reached(layout):
    reached = set()
    for play in starmap(Play, product(SOURCES, (*COLUMNS, FOUNDATION), range(1, 13))):
        with suppress(IllegalMove):
            reached.add(after_play(layout, play).shape)
    offered = Counter(after_play(layout, play).shape for play in plays(layout))
    assert offered == Counter(reached - {layout.shape})


@pytest.mark.parametrize(("empty", "onto_card", "into_empty"), [(1, 2, 1), (2, 4, 2), (3, 8, 4)])
def test_each_empty_column_doubles_the_run_that_can_be_carried(empty, onto_card, into_empty):
    def longest(onto):
        layout = position(LONG_RUN, onto, *[""] * empty).layout
        return {play.target: play.cards for play in plays(layout) if play.source == 0}

    fitting = [f"3D {rank}S" for rank in "456789TJQK"]
    assert longest(fitting[onto_card]) == {1: onto_card, 2: into_empty}
    assert 1 not in longest(fitting[onto_card + 1])


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (Play(0, 1, 3), "takes 2 empty columns, and you have 1"),
        (Play(0, 2, 2), "takes 2 empty columns, and you have 1"),
        (Play(0, 1, 2), "5♠ can't go on 7♠"),
        (Play(1, 2, 2), "no run of 2 cards in column 2"),
        (Play(0, FOUNDATION, 2), "only from one column to another"),
    ],
)
def test_a_carry_that_cannot_be_made_says_why(play, reason):
    with pytest.raises(IllegalMove, match=reason):
        single_moves(position(LONG_RUN, "3D 7S", "").layout, play)


def test_moves_that_only_start_like_a_carry_are_single_plays():
    layout = position("2D 5S 4S", "3D 6S", "").layout
    assert first_play(layout, read_moves("1-3 1-2 3-2 1-3")) == (Play(0, 1, 2), 3)
    assert first_play(layout, read_moves("1-3 1-2 d 3-2")) == (Play(0, 2), 1)


def test_a_tap_prefers_up_then_a_card_then_an_empty_column_with_the_longest_run():
    layout = position("9D 3H", "2D 5S 4S", "3D 6S", "4D 5S", "", waste="4H", up="2H").layout
    assert tapped(layout, 0) == [Play(0, FOUNDATION)]
    assert tapped(layout, 1) == [Play(1, 2, 2)]
    assert tapped(layout, WASTE) == [Play(WASTE, 4)]
    assert tapped(layout, 4) == tapped(layout, 9) == []


def test_a_tap_has_two_plays_only_where_twins_give_different_results():
    assert tapped(position("7H", "2S 8H", "3S 8H").layout, 0) == [Play(0, 1), Play(0, 2)]
    assert tapped(position("7H", "2S 8H", "2S 8H").layout, 0) == [Play(0, 1)]
