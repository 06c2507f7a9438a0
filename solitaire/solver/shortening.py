"""Dropping the detours from a line."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from solitaire.errors import IllegalMove
from solitaire.moves import COLUMNS, Move
from solitaire.position import Position


def shortened(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same end, in which no card stops at a column that it could pass by."""
    moves = list(line)
    while len(shorter := _without_stopovers(position, moves)) < len(moves):
        moves = shorter
    return moves


def _without_stopovers(position: Position, line: list[Move]) -> list[Move]:
    moves = list(line)
    positions = list(accumulate(moves, Position.after, initial=position))
    for arrival in reversed(range(len(moves))):
        if (departure := _departure(moves, arrival)) is None:
            continue
        for shortcut in _shortcuts(moves[arrival : departure + 1]):
            try:
                passed = list(accumulate(shortcut, Position.after, initial=positions[arrival]))
            except IllegalMove:
                continue
            if passed[-1] == positions[departure + 1]:
                moves[arrival : departure + 1] = shortcut
                positions[arrival : departure + 2] = passed
                break
    return moves


def _departure(moves: list[Move], arrival: int) -> int | None:
    """When the card that one move puts in a column leaves it again."""
    if arrival >= len(moves) or (column := moves[arrival].target) not in COLUMNS:
        return None
    cards = 0
    for index in range(arrival, len(moves)):
        cards += (moves[index].target == column) - (moves[index].source == column)
        if not cards:
            return index
    return None


def _shortcuts(stopover: list[Move]) -> Iterator[list[Move]]:
    """Ways, perhaps illegal, to join the first move and the last, which are of the same card."""
    arrival, *between, departure = stopover
    if arrival.source == departure.target:
        yield between
    else:
        direct = Move(arrival.source, departure.target)
        yield [*between, direct]
        yield [direct, *between]
