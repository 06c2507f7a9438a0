import pytest

from solitaire.deals import deal
from solitaire.moves import DRAW, read_moves
from solitaire.plays import Play, single_moves
from solitaire.puzzles import puzzle
from solitaire.shortcuts import settled
from solitaire.solver import Budget, puzzle_hint, solve
from solitaire.solver.hints import hint_play
from solitaire.solver.moments import assess
from solitaire.solver.plans import cut_into_plays
from tests.support.positions import position
from tests.support.solver_games import HARD_DEAL, plain_loss


def test_a_line_is_cut_into_plays_each_with_its_layout():
    start = position("AS 8H 7H", "9H", "", waste="4D", stock="2C")
    moves = read_moves("1-3 1-2 3-2 d 1-f")
    steps = cut_into_plays(start, moves)
    assert [str(step) for step in steps] == ["8♥×2 onto 9♥", "draw", "A♠ up"]
    assert [step.before for step in steps] == [start.after_all(moves[:n]).layout for n in (0, 3, 4)]


@pytest.mark.parametrize("autoplay", [False, True])
def test_hints_that_are_handed_a_win_follow_it_where_the_fair_player_loses(autoplay):
    now = deal(HARD_DEAL)
    plan = cut_into_plays(now, solve(now, Budget(states=10_000)).moves)
    for _ in plan:
        now = settled(now) if autoplay else now
        if advice := hint_play(now.layout, plan):
            assert advice.reason
            now = now.after_all(single_moves(now.layout, advice.play))
    assert now.layout.won


@pytest.mark.parametrize("number", [1006, 1026, 1037, 1040, 1046])
def test_the_hint_at_a_moment_is_its_better_play(number):
    moments = assess(deal(number), plain_loss(number)).moments
    assert moments
    for moment in moments:
        first = moment.plan[0]
        assert hint_play(first.before, moment.plan).play == first.play


def test_a_plan_is_followed_in_any_order_of_the_columns_and_dropped_once_it_is_left():
    start = position("9S 7H", "8H", "", "", waste="4D", stock="2C")
    plan = cut_into_plays(start, read_moves("1-3 3-2"))
    assert hint_play(start.after_all(read_moves("1-4")).layout, plan).play == Play(3, 1)
    elsewhere = start.after_all(read_moves("w-3")).layout
    assert hint_play(elsewhere, plan) == hint_play(elsewhere)


def test_a_puzzle_hint_follows_the_solution_that_it_is_handed():
    now = puzzle(79)
    plan = cut_into_plays(now, solve(now, Budget(states=10_000)).moves)
    plays = [puzzle_hint(step.before, plan).play for step in plan if not step.safe]
    assert plays == [step.play for step in plan if not step.safe]


def test_a_hint_does_not_hold_out_a_move_that_the_review_blames():
    moves = read_moves("3-f 4-7 4-1 4-3 8-6")
    (moment,) = (it for it in assess(deal(1006), moves).moments if it.move == len(moves))
    assert moment.reason.startswith("You moved 8♠ onto 9♠")
    advice = hint_play(deal(1006).after_all(moves[:-1]).layout)
    assert advice.move == DRAW
    assert "moving 8♠ onto 9♠ would" in advice.reason
