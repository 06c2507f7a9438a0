import hashlib

from solitaire.deals import deal
from solitaire.gentle import GENTLE_DEALS
from solitaire.moves import write_moves
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins
from tests.solitaire.solver.games import EASY_DEAL, HARD_DEAL, UNSOLVED_DEAL, fair_game

WON_TWICE, WON_THRICE = 599, 3120


def graded_wins(number):
    return sum(plain_wins(deal(number), seeds(number)[:10]))


def test_a_gentle_deal_is_the_first_that_the_plain_player_wins_three_times_in_ten():
    assert [graded_wins(number) for number in (WON_TWICE, WON_THRICE)] == [2, 3]
    assert find_deal([HARD_DEAL, WON_TWICE, WON_THRICE], Difficulty.GENTLE) == WON_THRICE


def test_the_listed_gentle_deals_are_gentle():
    assert len(set(GENTLE_DEALS)) >= 100
    assert min(map(graded_wins, GENTLE_DEALS)) >= 3
    assert find_deal(GENTLE_DEALS, Difficulty.GENTLE) == GENTLE_DEALS[0]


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
