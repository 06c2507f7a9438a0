"""What can be shown on the table itself, where a message of its own would push the table away."""

from enum import Enum, auto
from typing import NamedTuple

from solitaire.moves import Place


class Aside(Enum):
    UNSEEN = auto()
    GIVING_UP = auto()
    STARTING_OVER = auto()


class WhichTwin(NamedTuple):
    """A tap on this pile could go to either of two cards."""

    source: Place


class MenuPage(NamedTuple):
    number: int


AnyAside = Aside | WhichTwin | MenuPage
