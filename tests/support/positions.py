"""Positions for tests, written as text or made at random."""

from functools import cache
from itertools import accumulate
from random import Random

from hypothesis import strategies as st

from solitaire.cards import Card, Suit
from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.moves import DRAW
from solitaire.position import Position
from tests.support.winning import WINNING_MOVES, WON_DEAL


def cards(text):
    return tuple(map(Card.from_code, text.split()))


def choices(layout):
    """The legal moves but the draw, with one for each different result, found the slow way."""
    results = {}
    for move in layout.legal_moves():
        if move != DRAW:
            results.setdefault(layout.after(move).shape, move)
    results.pop(layout.shape, None)
    return list(results.values())


def position(*columns, waste="", stock="", up="", fill="KC"):
    """A position that need not hold all the cards. Columns not given hold `fill`.

    `up` names the top cards of the foundations that aren't empty.
    """
    piles = [cards(column) for column in (*columns, *[fill] * (10 - len(columns)))]
    foundations = []
    for suit in Suit:
        ranks = sorted((card.rank for card in cards(up) if card.suit == suit), reverse=True)
        foundations += [*ranks, 0, 0][:2]
    layout = Layout(tuple(piles), cards(waste), tuple(foundations), len(cards(stock)))
    return Position(layout, cards(stock))


@cache
def _won_game():
    return list(accumulate(WINNING_MOVES, Position.after, initial=deal(WON_DEAL)))


def _wandered(moves, seed):
    """Some way into a won game, and then a few moves off its line."""
    now, random = _won_game()[moves], Random(seed)
    for _ in range(random.randrange(8)):
        if legal := list(now.layout.legal_moves()):
            now = now.after(random.choice(legal))
    return now


# Random play seldom empties a column or builds a run, and the second half of a win is full of both.
roomy_positions = st.builds(_wandered, st.integers(90, 230), st.integers(0, 10_000))
roomy_layouts = roomy_positions.map(lambda it: it.layout)
