"""Positions for tests, written as text or made at random."""

from solitaire.cards import Card, Suit
from solitaire.layout import Layout
from solitaire.position import Position


def cards(text):
    return tuple(map(Card.from_code, text.split()))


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
