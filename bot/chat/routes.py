"""Finds the screen that a tapped control asks for, from its id alone."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from bot.chat.call import Call, typed_line
from bot.chat.ids import SEPARATOR, Verb
from bot.chat.screens import (
    help,
    leaderboard,
    playing,
    reviewing,
    settings,
    sharing,
    starting,
    stats,
)
from bot.play.calendar import Period
from bot.play.errors import NoGame
from bot.play.standings import Question, Scope
from bot.play.table import Turn
from bot.store.records import Board
from solitaire.moves import Move
from solitaire.solver import Difficulty

Reader = Callable[[Iterator[str]], object]
"""Takes one argument's words from an id."""


def _one(convert: Callable[[str], object]) -> Reader:
    return lambda words: convert(next(words))


def _turn(words: Iterator[str]) -> Turn:
    return Turn(next(words), int(next(words)))


def _question(words: Iterator[str]) -> Question:
    return Question(Board(next(words)), Period(next(words)), Scope(next(words)), int(next(words)))


_ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], *tuple[Reader, ...]]] = {
    Verb.MOVE: (playing.move, _turn, _one(Move.from_code)),
    Verb.DRAW_TO_PLAY: (playing.draw_to_next_play, _turn),
    Verb.ALL_UP: (playing.all_up, _turn),
    Verb.TYPE: (playing.open_form, _turn),
    Verb.TYPED: (playing.type_at_table, _turn, next),
    Verb.UNSEEN: (playing.unseen, _turn),
    Verb.HINT: (playing.hint, _turn),
    Verb.UNDO: (playing.undo, _turn),
    Verb.ASK_GIVE_UP: (playing.ask_to_give_up, _turn),
    Verb.GIVE_UP: (playing.give_up, _turn),
    Verb.LOOK: (playing.look, _turn),
    Verb.SHARE: (sharing.share, _turn),
    Verb.REVIEW: (reviewing.review, _turn),
    Verb.WINNING_LINE: (reviewing.winning_line, _turn),
    Verb.REPLAY: (sharing.replay, _turn),
    Verb.POST_REPLAY: (sharing.post_replay, _turn),
    Verb.PRACTISE_FROM: (starting.practise_from, _turn, _one(int)),
    Verb.RANKED: (starting.ranked,),
    Verb.DAILY: (starting.daily,),
    Verb.TODAYS_DAILY: (starting.todays_daily,),
    Verb.PRACTICE: (starting.practice,),
    Verb.PRACTICE_DEAL: (starting.practice, next),
    Verb.PRACTICE_PROVEN: (starting.proven_practice, _one(Difficulty)),
    Verb.OPEN_HELP: (help.open_help,),
    Verb.HELP_PAGE: (help.turn_to, _one(help.Page)),
    Verb.OPEN_BOARD: (leaderboard.open_privately, _question),
    Verb.BOARD_PAGE: (leaderboard.switch, _question),
    Verb.OPEN_HISTORY: (stats.open_history,),
    Verb.HISTORY_PAGE: (stats.turn_history, _one(int)),
    Verb.OPEN_GAME: (starting.chosen, next),
    Verb.SET: (settings.flip, next, _one(int)),
    Verb.SETTINGS: (settings.go_back,),
    Verb.EXPORT: (settings.export,),
    Verb.ASK_DELETE: (settings.ask_to_delete,),
    Verb.DELETE: (settings.delete,),
}


async def follow(call: Call) -> None:
    """Serve a button, a menu's option or a submitted form."""
    control: Any = call.interaction.data
    verb, *arguments = control.get("values", [control["custom_id"]])[0].split(SEPARATOR)
    if (line := typed_line(call.interaction)) is not None:
        arguments.append(line)
    words = iter(arguments)
    try:
        screen, *readers = _ROUTES[verb]
        values = [read(words) for read in readers]
    except (KeyError, ValueError, StopIteration):
        raise NoGame("I don't know that button. These will get you a game.") from None
    await screen(call, *values)
