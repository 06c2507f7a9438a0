"""Numbered puzzles: the end of a game, with no stock and every card face up.

A number gives the same cards in every release. Not every number can be won.
"""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from solitaire.cards import KING, RANKS, Card, Suit
from solitaire.deals import LAST_DEAL, read_deal_number
from solitaire.errors import InvalidDeal
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, FOUNDATION, Move
from solitaire.pasted import without_markup
from solitaire.phrases import Phrase
from solitaire.position import Position
from solitaire.shortcuts import is_safe

LAST_PUZZLE = LAST_DEAL
_RANGE = Phrase("Puzzles are numbered from 1 to {last}.", last=LAST_PUZZLE)
_WHOLE_NUMBER = Phrase.sentences(Phrase("A puzzle is a whole number, such as 123."), _RANGE)

_CARDS_LEFT = range(42, 47)
_IN_WASTE = range(6, 10)
_SHORTEST_COLUMN = 2
_LONGEST_COLUMN = 5

_Pick = Callable[[Sequence[int]], int]


def puzzle(number: int) -> Position:
    """The opening position of a puzzle. No safe card is waiting in it."""
    if not 1 <= number <= LAST_PUZZLE:
        raise InvalidDeal(_RANGE)
    # Of all the generator's methods, only random() is promised never to change.
    fraction = random.Random(number).random

    def pick(choices: Sequence[int]) -> int:
        return choices[int(len(choices) * fraction())]

    left = pick(_CARDS_LEFT)
    foundations, heights = _foundations(left, pick), _heights(left - pick(_IN_WASTE), pick)
    cards = [
        Card(rank, suit)
        for suit in Suit
        for reached in foundations[2 * suit : 2 * suit + 2]
        for rank in RANKS[reached:]
    ]
    while True:
        cards.sort(key=lambda _: fraction())
        shuffled = iter(cards)
        columns = tuple(tuple(islice(shuffled, height)) for height in heights)
        layout = Layout(columns, tuple(shuffled), foundations, stock=0)
        if not any(is_safe(layout, card) for card in layout.exposed().values()):
            return Position(layout, ())


def read_puzzle_number(text: str) -> int:
    """A puzzle's number, in any form that a deal's may take."""
    text = without_markup(text)
    if re.search("deal", text, re.IGNORECASE):
        raise InvalidDeal("That is a deal's number, and the puzzle with it has other cards.")
    try:
        return read_deal_number(re.sub("puzzle", "deal", text, count=1, flags=re.IGNORECASE))
    except InvalidDeal:
        raise InvalidDeal(_WHOLE_NUMBER) from None


def counted_moves(opening: Position, moves: Iterable[Move]) -> int:
    """How many of these single moves count against par."""
    count, position = 0, opening
    for move in moves:
        count += counts_against_par(position.layout, move)
        position = position.after(move)
    return count


def counts_against_par(layout: Layout, move: Move) -> bool:
    """Whether a move counts against par. Only sending a safe card up is free."""
    return move.target != FOUNDATION or not is_safe(layout, layout.pile(move.source)[-1])


def _foundations(left: int, pick: _Pick) -> tuple[int, ...]:
    """Finished foundations, with `left` cards taken off at random."""
    ranks = [KING] * (2 * len(Suit))
    for _ in range(left):
        ranks[pick([index for index, rank in enumerate(ranks) if rank])] -= 1
    pairs = zip(ranks[::2], ranks[1::2], strict=True)
    return tuple(rank for pair in pairs for rank in sorted(pair, reverse=True))


def _heights(cards: int, pick: _Pick) -> list[int]:
    """Choose uneven heights for the columns, so that some are worth trying to empty."""
    heights = [_SHORTEST_COLUMN] * len(COLUMNS)
    for _ in range(cards - sum(heights)):
        heights[pick([place for place in COLUMNS if heights[place] < _LONGEST_COLUMN])] += 1
    return heights
