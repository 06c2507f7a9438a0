"""Games and endgames that the solver's tests share."""

import random
from functools import cache
from itertools import accumulate, count

from solitaire.cards import DECK, Suit
from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, FOUNDATION
from solitaire.position import Position
from solitaire.puzzles import puzzle
from solitaire.solver import Verdict, play_fair, play_plain
from solitaire.solver.puzzle_solving import puzzle_verdict
from tests.support.searches import searched

EASY_DEAL = 2
HARD_DEAL = 7
UNSOLVED_DEAL = 5


@cache
def fair_game(number):
    return searched(play_fair, deal(number))


def positions_along(opening, moves):
    return list(accumulate(moves, Position.after, initial=opening))


def endgame(seed):
    """A position with every card accounted for, and two cards in the stock."""
    chance = random.Random(seed)
    ranks = range(5, 11) if seed % 2 else range(1, 7)
    reached = [sorted(chance.choices(ranks, k=2), reverse=True) for _ in Suit]
    left = [card for card in DECK for top in reached[card.suit] if card.rank > top]
    # High cards tend to lie on low ones, or nearly every endgame would be won.
    left.sort(key=lambda card: card.rank + chance.uniform(0, 12))
    stock, waste, dealt = left[-2:], left[:-2:3], [*left[1:-2:3], *left[2:-2:3]]
    dealt.sort(key=left.index)
    columns = tuple(tuple(dealt[column :: len(COLUMNS)]) for column in COLUMNS)
    foundations = tuple(top for tops in reached for top in tops)
    return Position(Layout(columns, tuple(waste), foundations, len(stock)), tuple(stock))


def brute_force(position, limit=400):
    """Whether any series of legal moves wins, or None if that takes over `limit` positions."""
    seen, pending = {position.layout.shape}, [position]
    while pending and len(seen) <= limit:
        position = pending.pop()
        if position.layout.won:
            return True
        moves = sorted(position.layout.legal_moves(), key=lambda move: move.target == FOUNDATION)
        for following in map(position.after, moves):
            if (shape := following.layout.shape) not in seen:
                seen.add(shape)
                pending.append(following)
    return None if pending else False


@cache
def lost_puzzle():
    """The number of a puzzle that can be won, and the moves with which the plain player lost it."""
    games = ((number, play_plain(puzzle(number), 0)) for number in count(1))
    return next(
        (number, game.moves)
        for number, game in games
        if game.verdict != Verdict.WON and puzzle_verdict(puzzle(number)) == Verdict.WON
    )


@cache
def plain_loss(number):
    return play_plain(deal(number), number).moves
