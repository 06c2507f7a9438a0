"""Plays a typed line of moves."""

from dataclasses import replace

from bot.games.loading import LoadedGame, load_game
from bot.games.playing import NOT_PLAYED, corrected
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, named_plays, opening_of
from bot.store.records.games import Game
from solitaire.lines import Line, play_line
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep

_ALREADY_UP = Phrase("That card had already gone up by itself.")


async def type_at_table(services: Services, user: User, ref: GameRef, text: str) -> GameView:
    """Play a line from a table's form. An empty line only drops the moves that were given back."""
    loaded = await load_game(services, user, ref.game_id)
    if not text.strip():
        return loaded.table()
    if loaded.can_play(ref):
        return await play_typed(loaded, text)
    return replace(loaded.table(NOT_PLAYED), unplayed=text)


async def play_typed(loaded: LoadedGame, text: str) -> GameView:
    line = line_of(loaded, text)
    if line.stopped and not line.moves:
        raise line.stopped
    if not line.moves:
        return loaded.table(_ALREADY_UP)
    if table := corrected(loaded, line.moves):
        return replace(table, unplayed=text)
    if table := await loaded.play(line.moves):
        notice = line.stopped.phrase if line.stopped else None
        return replace(table, notice=notice, unplayed=line.unplayed)
    return replace((await loaded.reloaded()).table(NOT_PLAYED), unplayed=text)


def line_of(loaded: LoadedGame, text: str) -> Line:
    return play_line(
        loaded.position,
        text,
        moves_made=len(loaded.game.history.moves),
        autoplay=loaded.player.preferences.autoplay,
        dealt_up=dealt_up(loaded.game),
    )


def dealt_up(game: Game) -> tuple[PlayStep, ...]:
    return () if game.history.acted else named_plays(opening_of(game), game.history.moves)
