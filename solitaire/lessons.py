"""Five tiny positions, each of which can be won only with one idea.

A lesson is about one suit. An empty column would make it too easy, so the kings of the other suits
fill the spare columns. Their queens lie at the bottom of the waste.
"""

from dataclasses import dataclass

from solitaire.cards import KING, Card, Pile, Suit
from solitaire.errors import InvalidDeal
from solitaire.layout import Layout
from solitaire.position import Position
from solitaire.solver.search import Budget, Meter, Verdict
from solitaire.solver.search.proof import Prover

_PROOF_BUDGET = Budget(states=100)
"""A lost lesson has only a few moves left in it."""


@dataclass(frozen=True)
class Lesson:
    title: str
    sentence: str
    without_pad: str
    """The sentence for a player who has turned the pad off."""
    position: Position
    why_lost: str | None = None
    """There is at most one way to lose a lesson."""


def _position(columns: str, waste: str) -> Position:
    """Each pile is written with its exposed card last. The cards that aren't named are up."""
    piles = tuple(map(_pile, columns.split("|")))
    left = [card for pile in (*piles, _pile(waste)) for card in pile]
    foundations = tuple(
        KING - sum(card.suit == suit and left.count(card) >= copies for card in set(left))
        for suit in Suit
        for copies in (2, 1)
    )
    return Position(Layout(piles, _pile(waste), foundations, stock=0), ())


def _pile(codes: str) -> Pile:
    return tuple(map(Card.from_code, codes.split()))


# Clubs are drawn green and diamonds blue, like the buttons, so no lesson is about them.
LESSONS = (
    Lesson(
        "Up and down in suit",
        "A green button sends its card up to a foundation, and a blue one puts it on the next "
        "higher card of its suit: tap both to get every card up.",
        "A card goes up to its foundation, or onto the next higher card of its suit: use both "
        "moves to get every card up.",
        _position(
            "KH QH KH | JH | 9H | 8H 7H | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS 6H TH",
        ),
    ),
    Lesson(
        "An empty column",
        "Any card may go into an empty column, so clear one with a blue button, and then use a "
        "grey one to move a king out of the way.",
        "Any card may go into an empty column, so clear one, and then use it to move a king out "
        "of the way.",
        _position(
            "QS | QS | KS | TS | JS 9S KH | KH | KC | KC | KD | KD",
            waste="QD QD QC QC QH QH JS KS",
        ),
    ),
    Lesson(
        "Carrying a run",
        "Cards move one at a time, but while a column is empty, one tap on the blue button "
        "carries 9♥ and 8♥ together onto 10♥.",
        "Cards move one at a time, but while a column is empty, 9♥×2 carries 9♥ and 8♥ together "
        "onto 10♥.",
        _position(
            "5H 3H KH 9H 8H | JH TH | | 4H | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS 7H QH 6H",
        ),
        why_lost="6♥ has taken the empty column, which is needed first to carry the run and "
        "then for K♥.",
    ),
    Lesson(
        "Which twin?",
        "Each J♠ has a green button but only one can go up now, so look at what they cover "
        "before you tap.",
        "Either J♠ could go up but there is room for only one, so look at what they cover first.",
        _position(
            "KS JS | TS 6S 8S JS | 9S | KS | KH | KH | KC | KC | KD | KD",
            waste="QD QD QC QC QH QH QS QS 7S",
        ),
        why_lost="That J♠ uncovered only a king, and its twin is now stuck over 6♠, the next "
        "card you need.",
    ),
    Lesson(
        "Not so fast",
        "A card that goes up never comes back, so leave the green button alone and use More… to "
        "put 10♥ on J♥, where 9♥ can land on it.",
        "A card that goes up never comes back, so keep 10♥ down and put it on J♥, where 9♥ can "
        "land on it.",
        _position(
            "TH 8H 5H 9H | KH JH | 6H | KH | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS QH QH JH 7H TH",
        ),
        why_lost="With 10♥ up, 9♥ has nowhere to go, and it covers 5♥, the next card you need.",
    ),
)


def lesson(number: int) -> Position:
    """The opening position of a lesson, counted from 1."""
    return _numbered(number).position


def mistake(number: int, layout: Layout) -> str | None:
    """Why a lesson can no longer be won from this layout, or None while it can."""
    why_lost = _numbered(number).why_lost
    verdict, _ = Prover(Meter(_PROOF_BUDGET)).prove(Position(layout, ()))
    return why_lost if verdict == Verdict.LOST else None


def _numbered(number: int) -> Lesson:
    if not 1 <= number <= len(LESSONS):
        raise InvalidDeal(f"Lessons are numbered from 1 to {len(LESSONS)}.")
    return LESSONS[number - 1]
