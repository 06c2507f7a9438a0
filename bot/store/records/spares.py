"""Graded cards that nobody has seen, kept ready for games in which the cards are secret."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from solitaire.solver import Difficulty


class Cards(StrEnum):
    PUZZLE = "puzzle"
    DEAL = "deal"


class Sort(NamedTuple):
    """What a spare is asked for by."""

    cards: Cards
    difficulty: Difficulty


@dataclass(frozen=True)
class Spare:
    number: int = field(repr=False)
    par: int | None = None
