"""Moves and their stored form: `3-7`, `w-10`, `3-f`, `w-f` and `d`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

Place = int
"""A column's index, 0 to 9, or one of the three places below."""

COLUMNS = range(10)
WASTE: Place = 10
FOUNDATION: Place = 11
STOCK: Place = 12
SOURCES = (*COLUMNS, WASTE)
_LETTERS = {WASTE: "w", FOUNDATION: "f"}


def place_code(place: Place) -> str:
    """A place as it is typed. People number the columns from 1."""
    return _LETTERS.get(place) or str(place + 1)


class Move(NamedTuple):
    """One card, from one place to another."""

    source: Place
    target: Place

    @staticmethod
    def from_code(code: str) -> Move:
        return _BY_CODE[code]

    def __str__(self) -> str:
        return "d" if self == DRAW else f"{place_code(self.source)}-{place_code(self.target)}"

    @property
    def between_columns(self) -> bool:
        """Whether the card goes from column to column. Only such moves can repeat for ever."""
        return self.source in COLUMNS and self.target in COLUMNS


DRAW = Move(STOCK, WASTE)
_PLAYS = (Move(source, target) for source in SOURCES for target in (*COLUMNS, FOUNDATION))
_CODES = {move: str(move) for move in (DRAW, *_PLAYS)}
_BY_CODE = {code: move for move, code in _CODES.items()}


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(_CODES.__getitem__, moves))


def read_moves(text: str) -> tuple[Move, ...]:
    """The inverse of `write_moves`. What people type is read by `notation` instead."""
    return tuple(map(_BY_CODE.__getitem__, text.split()))
