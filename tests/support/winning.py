"""One deal and a line that wins it, pinned so that the suite stands alone."""

from solitaire.moves import FOUNDATION, read_moves

WON_DEAL = 72
WINNING_LINE = (
    "w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f d d w-8 d d w-f d w-9 d d w-3 d d d w-5 d d w-f "
    "d w-9 d d w-8 d w-6 d d d w-8 d w-1 d d w-f d d w-5 d d d d d w-7 d d d d w-6 d w-f d d d "
    "w-9 d d w-3 d d w-f w-f w-f d w-f d w-f 4-f 4-f 4-f d d d w-f d w-f 1-f 1-f 1-f 1-3 1-f "
    "4-1 4-f 4-f 5-f 5-f 1-f 3-1 3-f 3-f 3-f 3-f 3-f 3-f 9-f 9-f 9-f 9-f 9-6 9-4 9-f 1-f 10-1 "
    "10-8 2-8 10-9 10-f d w-f 9-f 2-9 2-10 2-f 3-f 7-2 7-3 2-3 7-f 8-f 8-f 8-f 8-f 8-f 8-f 8-f "
    "8-2 8-9 7-2 6-8 6-9 8-9 d w-f d w-1 d w-f 1-f 1-f w-1 w-8 w-f w-f 1-f w-2 5-1 5-f 1-5 w-1 "
    "w-4 w-f w-f w-8 9-f 9-f 6-f 6-f 4-f 4-f w-4 w-f w-f w-f 10-f w-10 w-10 w-5 7-5 8-7 8-6 7-6 "
    "3-7 3-f w-3 w-8 3-8 w-10 9-3 9-8 3-8 w-3 w-9 w-1 3-1 w-f 2-f 2-f 2-f 1-f 1-f 1-f w-1 7-1 "
    "w-8 w-f w-f w-1 4-1 w-f 5-f 5-f 5-f 5-f 6-2 5-2 6-3 6-9 3-9 6-f 6-f 10-f 10-f 10-f 8-f 8-f "
    "8-f 8-f 8-f 2-f 2-f 9-f 9-f 9-f d w-f 1-f 1-f 1-f 1-f "
).strip()
WINNING_MOVES = read_moves(WINNING_LINE)

LOSING_LINE = (
    "ddddddddddd w-f dddd w-f dddddddd w-f dddddddddd w-f dddddddddddd w-f ddddddd "
    "w-f 10-f dd w-f 3-f dddd w-f dddd w-f w-f d w-8"
)
"""Leaves the same deal dead, with 12 cards up."""


def moves_until(cards):
    """The winning line, as far as the move that makes so many cards up."""
    ups = [count for count, move in enumerate(WINNING_MOVES, 1) if move.target == FOUNDATION]
    return WINNING_MOVES[: ups[cards - 1]]
