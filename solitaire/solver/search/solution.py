"""What a search returns: a verdict, and a line that has been replayed through the rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solitaire.moves import Move
from solitaire.position import Position


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    """Proven: no series of moves wins."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...]
    """A winning line, or else the one that sent most cards up."""
    cards_up: int
    """How many cards are on the foundations after `moves`."""

    @staticmethod
    def replayed(position: Position, moves: Sequence[Move], *, lost: bool = False) -> Solution:
        """Replay a line through the rules, and return what it really achieves."""
        end = position.after_all(moves).layout
        otherwise = Verdict.LOST if lost else Verdict.UNKNOWN
        return Solution(Verdict.WON if end.won else otherwise, tuple(moves), end.cards_up)
