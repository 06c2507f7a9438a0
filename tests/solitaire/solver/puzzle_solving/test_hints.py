from random import Random

import pytest

from solitaire.lessons import lesson
from solitaire.moves import FOUNDATION, WASTE, Move
from solitaire.plays import Play, single_moves
from solitaire.puzzles import puzzle
from solitaire.shortcuts import settled
from solitaire.solver import Hint, Verdict, puzzle_hint
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.short_wins import short_win
from tests.support.positions import choices
from tests.support.positions import position as written_position


def follow_hints(position, *, autoplay):
    """The verdict that they end in."""
    passed = set()
    while isinstance(hint := puzzle_hint(position.layout), Hint):
        assert position.layout.shape not in passed
        passed.add(position.layout.shape)
        position = position.after_all(single_moves(position.layout, hint.play))
        position = settled(position) if autoplay else position
    assert (hint == Verdict.WON) == position.layout.won
    return hint


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("number", range(1, 6))
def test_following_hints_wins_a_lesson(number, autoplay):
    assert follow_hints(lesson(number), autoplay=autoplay) == Verdict.WON


def test_following_hints_wins_a_hard_puzzle():
    assert follow_hints(puzzle(79), autoplay=True) == Verdict.WON


def test_after_aimless_moves_hints_win_unless_the_win_is_proven_gone():
    chance, verdicts = Random(1), set()
    for number in (1, 128):
        position = puzzle(number)
        for _ in range(8):
            if moves := choices(position.layout):
                position = position.after(chance.choice(moves))
        verdicts.add(verdict := puzzle_verdict(position))
        assert follow_hints(position, autoplay=False) == verdict
    assert verdicts == {Verdict.WON, Verdict.LOST}


def test_hints_do_not_follow_a_search_that_goes_round_in_a_circle(monkeypatch):
    there, back = Move(1, 2), Move(2, 1)
    circle = {lesson(3).layout: (there,), lesson(3).after(there).layout: (back,)}

    def dithering(layout, width):
        return circle.get(layout) or short_win(layout, width)

    monkeypatch.setattr("solitaire.solver.puzzle_solving.hints.short_win", dithering)
    assert follow_hints(lesson(3), autoplay=True) == Verdict.WON


def test_a_run_is_hinted_as_one_play():
    assert puzzle_hint(lesson(3).layout).play == Play(0, 1, cards=2)


def test_a_hint_gives_its_aim_and_names_a_tempting_tap_that_loses():
    assert puzzle_hint(lesson(4).layout) == Hint(
        Move(1, FOUNDATION),
        "uncovers 8♠, which can then go onto 9♠; moving J♠ (column 1) up would lose",
    )


def test_once_the_win_is_gone_a_hint_says_so():
    assert puzzle_hint(lesson(5).after(Move(WASTE, FOUNDATION)).layout) == Verdict.LOST


def test_a_safe_card_is_not_hinted_in_a_lost_position():
    lost = written_position("5H AH")
    assert puzzle_hint(lost.layout) == Verdict.LOST
