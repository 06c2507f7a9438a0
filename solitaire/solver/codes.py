"""Cards as small numbers, which searches compare and index far faster than `Card`."""

from solitaire.cards import Card
from solitaire.layout import Layout

Code = int
"""The next rank of a suit is one more. A gap between suits keeps kings from meeting aces."""

NO_CARD: Code = 0
SUIT_SPAN = 16


def code(card: Card) -> Code:
    return SUIT_SPAN * card.suit + card.rank


def wanted_cards(layout: Layout) -> list[Code]:
    """The card that each foundation takes next: two per suit, the higher first."""
    return [SUIT_SPAN * (index // 2) + rank + 1 for index, rank in enumerate(layout.foundations)]


def lower_foundation(card: Code) -> int:
    """Where a suit's lower foundation is among the wanted cards. What it wants is safe."""
    return card // SUIT_SPAN * 2 + 1
