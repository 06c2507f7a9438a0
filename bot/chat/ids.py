"""The verbs that begin the first release's `custom_id`s. A new one is declared with `control`."""

from enum import StrEnum

SEPARATOR = ":"


class Verb(StrEnum):
    # At a table. The first two arguments are a game and a revision.
    MOVE = "move"
    DRAW_TO_PLAY = "next"
    ALL_UP = "all-up"
    TYPE = "type"
    TYPED = "typed"
    UNSEEN = "unseen"
    HINT = "hint"
    UNDO = "undo"
    ASK_GIVE_UP = "give-up"
    GIVE_UP = "give-up-yes"
    LOOK = "look"
    SHARE = "share"
    REVIEW = "review"
    WINNING_LINE = "line"
    REPLAY = "replay"
    POST_REPLAY = "post-replay"
    PRACTISE_FROM = "practise"
    # Ways in, for whoever taps.
    RANKED = "play"
    DAILY = "daily"
    TODAYS_DAILY = "daily-today"
    PRACTICE = "practice"
    PRACTICE_DEAL = "deal"
    PRACTICE_PROVEN = "proven"
    # Around the game.
    OPEN_HELP = "help"
    HELP_PAGE = "help-page"
    OPEN_BOARD = "board"
    BOARD_PAGE = "board-page"
    OPEN_HISTORY = "history"
    HISTORY_PAGE = "history-page"
    OPEN_GAME = "open"
    SET = "set"
    SETTINGS = "settings"
    EXPORT = "export"
    ASK_DELETE = "delete"
    DELETE = "delete-yes"
    # Never acted on: each option of a menu carries an id of its own, and a blank is disabled.
    MENU = "menu"
    BLANK = "blank"

    def __call__(self, *arguments: object) -> str:
        """The `custom_id` that does this, with these arguments."""
        return SEPARATOR.join(map(str, (self, *arguments)))
