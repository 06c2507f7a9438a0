from random import Random

from solitaire.deals import deal
from solitaire.endings import Status, is_dead, status
from solitaire.moves import Move
from tests.reference import reference
from tests.support.endgames import endgame, reachable
from tests.support.positions import position
from tests.support.winning import WINNING_MOVES, WON_DEAL


def test_one_card_shuttling_between_twins_is_dead():
    assert is_dead(position("8H 7H", "8H", waste="2S").layout)


def test_a_game_with_cards_in_the_stock_is_never_dead():
    assert not is_dead(position(stock="2S").layout)


def test_a_game_lives_if_column_moves_can_free_a_card():
    assert not is_dead(position("AS 6H 7H", "8H", waste="2S").layout)
    assert not is_dead(position("3S 7H", "8H", waste="2S").layout)


def test_an_undecided_search_leaves_the_game_alive():
    """With no aces nothing can go up, but there are too many arrangements to prove it."""
    layout = position("9H 8H 7H 6H", "9S 8S 7S 6S", "9D 8D 7D 6D", *[""] * 7).layout
    assert not is_dead(layout)


def test_the_reference_walks_that_end_stuck_are_dead():
    stuck = [game for game in reference("walks") if game["deal"] in ("31999", "123456789")]
    ends = [
        deal(int(g["deal"])).after_all(Move.from_code(s["move"]) for s in g["steps"]) for g in stuck
    ]
    assert [status(end.layout) for end in ends] == [Status.DEAD, Status.DEAD]


def test_a_winning_line_is_alive_all_the_way():
    now = deal(WON_DEAL)
    for move in WINNING_MOVES:
        assert status(now.layout) is Status.PLAYING
        now = now.after(move)
    assert status(now.layout) is Status.WON


def test_a_small_endgame_is_called_dead_exactly_when_it_can_never_get_further():
    verdicts = set()
    for seed in range(300):
        start = endgame(Random(seed), stock=0)
        progress = {(it.layout.cards_up, it.layout.waste) for it in reachable(start)}
        assert is_dead(start.layout) == (len(progress) == 1)
        verdicts.add(is_dead(start.layout))
    assert verdicts == {True, False}
