import hashlib

import pytest

from solitaire.deals import deal
from solitaire.layout import top_run
from solitaire.moves import DRAW, FOUNDATION, WASTE, write_moves
from solitaire.shortcuts import safe_moves
from solitaire.solver import Verdict, play_plain
from solitaire.solver.plain import plain_wins

OFTEN_WON = 967


def obvious_moves(layout, passed):
    """The plain player's description, put to the rules as directly as may be."""
    if safe := next(safe_moves(layout), None):
        return [safe]

    def order(move):
        if move == DRAW:
            return 4
        if move.target == FOUNDATION:
            return 0
        if not layout.columns[move.target]:
            return 3 if move.source == WASTE else 5
        if move.source == WASTE:
            return 1
        return 2 if len(top_run(layout.columns[move.source])) == 1 else None

    moves = [
        move
        for move in layout.legal_moves()
        if order(move) is not None and (move == DRAW or layout.after(move).shape not in passed)
    ]
    return [move for move in moves if order(move) == min(map(order, moves))]


@pytest.mark.parametrize("number", [*range(1, 11), OFTEN_WON])
def test_the_plain_player_makes_an_obvious_move_for_as_long_as_there_is_one(number):
    for seed in range(4):
        position, passed = deal(number), set()
        for move in play_plain(position, seed).moves:
            passed.add(position.layout.shape)
            assert move in obvious_moves(position.layout, passed)
            position = position.after(move)
        assert not obvious_moves(position.layout, {*passed, position.layout.shape})


def test_counting_wins_agrees_with_playing_the_games():
    opening = deal(OFTEN_WON)
    wins = [play_plain(opening, seed).verdict == Verdict.WON for seed in range(20)]
    assert list(plain_wins(opening, range(20))) == wins
    assert set(wins) == {True, False}


def test_the_plain_player_plays_the_same_games_on_every_machine():
    """Hosts that share a seed agree on gentle dailies and on puzzles only while this holds."""
    games = ",".join(write_moves(play_plain(deal(OFTEN_WON), seed).moves) for seed in range(5))
    assert hashlib.sha256(games.encode()).hexdigest()[:12] == "0d48af045e92"
