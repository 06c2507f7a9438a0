"""Questions and lists that are shown on the table itself, so that it stays in view."""

from enum import Enum, auto
from typing import NamedTuple

from solitaire.moves import Place


class Prompt(Enum):
    UNSEEN = auto()
    GIVING_UP = auto()
    STARTING_OVER = auto()
    PLAYING_LINE = auto()
    """Whether to play a typed line at this table, which its player may not have seen."""


class WhichTwin(NamedTuple):
    """A tap on this pile could go to either of two cards."""

    source: Place


class MenuPage(NamedTuple):
    number: int


class Reading(NamedTuple):
    """What the spoken display was asked to read out."""

    topic: int


AnyPrompt = Prompt | WhichTwin | MenuPage | Reading
