"""Declares the `custom_id` of a button, a menu's option or a form, apart from its handler.

The ids here are those that a table or an error message shows. A feature declares the rest in its
own `messages`. Posted buttons last for ever, so an id is never changed or given a new meaning.
"""

from typing import Generic, TypeVarTuple

from bot.games.view import GameRef
from bot.store.records.games import Level
from solitaire.moves import Move, Place
from solitaire.solver import Difficulty

SEPARATOR = ":"
Fields = TypeVarTuple("Fields")


class Id(Generic[*Fields]):
    """A verb, and the types of the values that follow it. Call it to write a `custom_id`."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def __call__(self, *values: *Fields) -> str:
        return SEPARATOR.join([self.verb, *map(str, values)])


# These have no handler: each option of a menu has an id of its own, and a blank is disabled.
MENU = Id[object]("menu")
BLANK = Id[object]("blank")


REVIEW = Id[GameRef]("review")
BUMP = Id[GameRef]("bump")
SHARE_ANOTHER = Id[GameRef]("together-again")

SHARE = Id[GameRef]("share")
REPLAY = Id[GameRef]("replay")
REVIEW_MINE = Id[int]("review-mine")
ANSWER = Id[int]("answer")
"""Both take a day, as its ordinal."""
HELP = Id[()]("help")

MOVE = Id[GameRef, Move]("move")
CARRY = Id[GameRef, Move, int]("carry")
FOLLOW_HINT = Id[GameRef, Move, int]("hinted")
ASK_WHICH_TWIN = Id[GameRef, Place]("which")
MENU_PAGE = Id[GameRef, int]("more")
DRAW_TO_NEXT_PLAY = Id[GameRef]("next")
ALL_UP = Id[GameRef]("all-up")
UNDO = Id[GameRef]("undo")
GO_BACK = Id[GameRef, int]("back")
START_OVER = Id[GameRef]("start-over")
ASK_TO_START_OVER = Id[GameRef]("start-over-ask")
HINT = Id[GameRef]("hint")
LOOK = Id[GameRef]("look")
UNSEEN = Id[GameRef]("unseen")
READ_OUT = Id[GameRef, int]("read")
OPEN_FORM = Id[GameRef]("type")
SUBMIT_FORM = Id[GameRef]("typed")
PLAY_LINE = Id[GameRef]("type-in")
ASK_TO_GIVE_UP = Id[GameRef]("give-up")
GIVE_UP = Id[GameRef]("give-up-yes")


PUZZLE = Id[()]("puzzle")
GRADED_PUZZLE = Id[Difficulty]("puzzle-graded")
NUMBERED_PUZZLE = Id[int]("puzzle-number")
LEARN = Id[()]("learn")
LESSON = Id[int]("lesson")


RANKED = Id[()]("play")
RANKED_AT = Id[Level]("play-at")
DAILY = Id[()]("daily")
PRACTICE = Id[()]("practice")
NUMBERED_DEAL = Id[int]("deal")
GRADED_DEAL = Id[Difficulty]("proven")
PRACTISE_FROM = Id[GameRef, int]("practise")
OPEN_GAME = Id[str]("open")
