import random
import re
from itertools import groupby

import pytest

from solitaire.cards import Suit
from solitaire.deals import deal
from solitaire.endings import Status, status
from solitaire.moves import COLUMNS, DRAW, read_moves
from solitaire.plays import Play, single_moves
from solitaire.shortcuts import safe_moves, waste_can_play
from solitaire.solver import Budget, Verdict, hint, play_fair
from solitaire.solver.fair import FairPlayer
from solitaire.solver.hints import hint_play
from tests.support.positions import position
from tests.support.solver_games import (
    EASY_DEAL,
    HARD_DEAL,
    UNSOLVED_DEAL,
    endgame,
    fair_game,
)


def follow_hints(start, *, autoplay):
    """The moves made until no hint is left. Fails if a layout comes round again."""
    current, played, seen = start, [], set()
    while advice := hint(current.layout):
        assert current.layout not in seen
        seen.add(current.layout)
        current = current.after(advice.move)
        safe = list(safe_moves(current.layout)) if autoplay else []
        current = current.after_all(safe)
        played += [advice.move, *safe]
    return tuple(played)


def follow_plays(start, *, autoplay):
    """The position reached, and each hint with its layout. Fails if a layout comes round again."""
    current, given = start, {}
    while advice := hint_play(layout := current.layout):
        assert layout not in given
        given[layout] = advice
        current = current.after_all(single_moves(layout, advice.play))
        current = current.after_all(safe_moves(current.layout) if autoplay else ())
    return current, given


@pytest.mark.slow
@pytest.mark.parametrize("autoplay", [False, True])
def test_following_hinted_plays_wins_an_easy_deal_with_reasons_that_are_near_and_varied(autoplay):
    end, given = follow_plays(deal(EASY_DEAL), autoplay=autoplay)
    assert end.layout.won
    assert any(advice.cards > 2 for advice in given.values())
    reasons = [advice.reason for advice in given.values()]
    assert max(len(list(same)) for _, same in groupby(reasons)) < 6
    assert not any(re.search(r"([6-9]|\d\d) moves", reason) for reason in reasons)
    for layout, advice in given.items():
        if advice.move.target in COLUMNS and not layout.columns[advice.move.target]:
            assert advice.move.target == layout.empty_column
        if advice.move == DRAW and waste_can_play(layout):
            assert advice.reason.startswith(f"{layout.waste[-1]} should wait, as ")


def test_following_hinted_plays_ends_the_game():
    for start in (deal(HARD_DEAL), deal(UNSOLVED_DEAL), endgame(4)):
        assert status(follow_plays(start, autoplay=True)[0].layout) != Status.PLAYING


def test_a_run_is_hinted_as_one_play_though_it_uncovers_a_safe_card_halfway():
    layout = position("2S 8H 7H", "9H", "", waste="3S", up="AS").layout
    advice = hint_play(layout)
    assert (advice.play, advice.reason) == (Play(0, 1, 2), "frees column 1 in 2 moves")
    assert hint(layout).play == Play(0, 2)


@pytest.mark.slow
def test_following_hints_wins_an_easy_deal_just_as_the_fair_player_did():
    moves = follow_hints(deal(EASY_DEAL), autoplay=True)
    assert deal(EASY_DEAL).after_all(moves).layout.won
    assert moves == fair_game(EASY_DEAL).moves


@pytest.mark.parametrize("autoplay", [False, True])
def test_following_hints_ends_the_game(autoplay):
    for start in (deal(HARD_DEAL), deal(UNSOLVED_DEAL), endgame(4)):
        end = start.after_all(follow_hints(start, autoplay=autoplay))
        assert status(end.layout) != Status.PLAYING


@pytest.mark.parametrize(("stock", "instead"), [("2C", [DRAW]), ("", [])])
def test_a_player_whose_plans_go_round_in_a_circle_makes_none_of_them(stock, instead):
    class Ditherer(FairPlayer):
        def plan(self, layout):
            return list(read_moves("1-2 w-3" if len(layout.columns[0]) == 2 else "2-1 w-3"))

    layout = position("8H 7H", "8H", waste="QC", stock=stock).layout
    assert Ditherer().next_moves(layout) == instead


@pytest.mark.parametrize("seed", range(3))
def test_reshuffling_undrawn_cards_changes_no_move_before_the_first_of_them_is_drawn(seed):
    opening, game, kept = deal(UNSOLVED_DEAL), fair_game(UNSOLVED_DEAL).moves, 15 * (seed + 1)
    rest = opening.stock[kept:]
    stock = (*opening.stock[:kept], *random.Random(seed).sample(rest, len(rest)))
    other = play_fair(opening._replace(stock=stock)).moves
    parting = [index for index, move in enumerate(game) if move == DRAW][kept] + 1
    assert other[:parting] == game[:parting]
    assert other != game


def test_a_run_left_halfway_is_finished_rather_than_put_back():
    start = position("2S 8H 7H 6H 5H", "9H", "", "", waste="3S", up="AS")
    end = start.after_all(follow_hints(start, autoplay=False))
    assert end.layout.reached(Suit.SPADES) == (3, 0)


def test_there_is_no_hint_when_a_card_can_only_shuttle():
    layout = position("8H 7H", "8H", waste="5S").layout
    assert hint(layout) is hint_play(layout) is None


def test_the_fair_player_stops_when_its_budget_is_spent():
    game = play_fair(deal(EASY_DEAL), Budget(states=200))
    assert game.verdict == Verdict.UNKNOWN
    assert game.moves
    assert game.moves == fair_game(EASY_DEAL).moves[: len(game.moves)]
