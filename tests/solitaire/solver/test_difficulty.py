import hashlib

from solitaire.moves import write_moves
from solitaire.solver import Difficulty, find_deal
from tests.solitaire.solver.games import EASY_DEAL, HARD_DEAL, UNSOLVED_DEAL, fair_game


def test_an_easy_deal_is_the_first_that_the_fair_player_wins():
    assert find_deal([UNSOLVED_DEAL, HARD_DEAL, EASY_DEAL], Difficulty.EASY) == EASY_DEAL


def test_a_hard_deal_is_the_first_that_only_the_solver_wins():
    assert find_deal([UNSOLVED_DEAL, EASY_DEAL, HARD_DEAL], Difficulty.HARD) == HARD_DEAL


def test_no_deal_is_found_when_none_qualifies():
    assert [find_deal([UNSOLVED_DEAL], difficulty) for difficulty in Difficulty] == [None, None]


def test_the_fair_player_plays_the_same_game_on_every_machine():
    """Hosts that share a seed agree on dailies only while this holds. Tuning changes it."""
    game = write_moves(fair_game(EASY_DEAL).moves)
    assert hashlib.sha256(game.encode()).hexdigest()[:12] == "07d6e9fba8a9"
