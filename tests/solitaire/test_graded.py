"""If a list no longer has its grade, run `python -m tools.graded COUNT --afresh`."""

import random

import pytest

from solitaire import graded
from solitaire.deals import deal
from solitaire.gentle import GENTLE_DEALS
from solitaire.solver import Difficulty, Puzzle, find_deal, find_puzzle
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins

pytestmark = pytest.mark.slow


def sample(numbers, count):
    return random.Random(0).sample(list(numbers), count)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_listed_deals_still_have_their_grade(difficulty):
    for number in sample(graded.deals(difficulty), 2):
        assert find_deal([number], difficulty) == number


@pytest.mark.parametrize("difficulty", Difficulty)
def test_listed_puzzles_still_have_their_grade_and_par(difficulty):
    pars = graded.puzzles(difficulty)
    for number in sample(pars, 2):
        assert find_puzzle([number], difficulty) == Puzzle(number, pars[number])


def test_the_plain_player_wins_a_fifth_of_fresh_tries_at_listed_gentle_deals():
    for number in sample(GENTLE_DEALS, 5):
        assert sum(plain_wins(deal(number), seeds(number)[-100:])) >= 20


@pytest.mark.parametrize("listed", [graded.deals, graded.puzzles])
@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_list_has_many_short_numbers_in_rising_order(listed, difficulty):
    numbers = list(listed(difficulty))
    assert numbers == sorted(set(numbers))
    assert len(numbers) >= 150
    assert numbers[-1] < 10**6


def test_the_gentle_deals_are_those_of_the_promised_name():
    assert graded.deals(Difficulty.GENTLE) is GENTLE_DEALS
