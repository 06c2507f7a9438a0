import hashlib

from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins
from tests.support.solver_games import EASY_DEAL, HARD_DEAL, UNSOLVED_DEAL, fair_game

LUCKY_DEAL, GENTLE_DEAL = 12582, 1916


def wins(number, tries):
    return sum(plain_wins(deal(number), seeds(number)[tries]))


def test_a_gentle_deal_is_the_first_that_the_plain_player_wins_often():
    assert find_deal([HARD_DEAL, EASY_DEAL, GENTLE_DEAL], Difficulty.GENTLE) == GENTLE_DEAL
    assert wins(GENTLE_DEAL, slice(500, 600)) >= 20


def test_a_few_lucky_tries_do_not_make_a_deal_gentle():
    assert wins(LUCKY_DEAL, slice(10)) >= 3
    assert wins(LUCKY_DEAL, slice(500, 600)) < 20
    assert find_deal([LUCKY_DEAL], Difficulty.EASY) == LUCKY_DEAL
    assert find_deal([LUCKY_DEAL], Difficulty.GENTLE) is None


def test_an_easy_deal_is_the_first_that_the_fair_player_wins():
    assert find_deal([UNSOLVED_DEAL, HARD_DEAL, EASY_DEAL], Difficulty.EASY) == EASY_DEAL


def test_a_hard_deal_is_the_first_that_only_the_solver_wins():
    assert find_deal([UNSOLVED_DEAL, EASY_DEAL, HARD_DEAL], Difficulty.HARD) == HARD_DEAL


def test_no_deal_is_found_when_none_qualifies():
    assert {find_deal([UNSOLVED_DEAL], difficulty) for difficulty in Difficulty} == {None}


def test_the_fair_player_plays_the_same_game_on_every_machine():
    """Hosts that share a seed agree on dailies only while this holds. Tuning changes it."""
    game = write_moves(fair_game(EASY_DEAL).moves)
    assert hashlib.sha256(game.encode()).hexdigest()[:12] == "07d6e9fba8a9"
