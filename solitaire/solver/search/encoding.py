"""Cards and lines of play in the compact forms that searches use, which are much faster."""

from solitaire.cards import Card, Pile
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, STOCK, Move, Place
from solitaire.plays import Play, run_moves

Code = int
"""The next rank of a suit is one more. A gap between suits keeps kings from meeting aces."""

NO_CARD: Code = 0
SUIT_SPAN = 16


def code(card: Card) -> Code:
    return SUIT_SPAN * card.suit + card.rank


def padded_codes(*piles: Pile) -> list[bytes]:
    """Each pile's codes, over a `NO_CARD` so that an empty pile has a top card too."""
    return [bytes([NO_CARD, *map(code, pile)]) for pile in piles]


def wanted_cards(layout: Layout) -> list[Code]:
    """The card that each foundation takes next: two per suit, the higher first."""
    return [SUIT_SPAN * (index // 2) + rank + 1 for index, rank in enumerate(layout.foundations)]


def lower_foundation(card: Code) -> int:
    """Return the index of the card's lower foundation. The card that it wants is safe."""
    return card // SUIT_SPAN * 2 + 1


Trail = tuple["Trail", Place, Place, int] | None
"""The trail before the last play, then that play's source, target and number of cards."""


def plays_along(trail: Trail) -> list[Play]:
    plays = []
    while trail:
        trail, source, target, count = trail
        plays.append(Play(source, target, count))
    return plays[::-1]


def moves_along(trail: Trail, start: Layout) -> list[Move]:
    """Return the ordinary moves that a trail stands for."""
    heights = [*map(len, start.columns), *[0] * (STOCK + 1 - len(COLUMNS))]
    moves: list[Move] = []
    for source, target, count in plays_along(trail):
        spare = [column for column in COLUMNS if not heights[column] and column != target]
        moves += run_moves(source, target, count, spare)
        heights[source] -= count
        heights[target] += count
    return moves
