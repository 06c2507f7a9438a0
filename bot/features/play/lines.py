"""Plays a typed line. One from `/move` is played only if there is no doubt about its game."""

from dataclasses import replace
from typing import NamedTuple

from bot.errors import NoGame
from bot.games.loading import LoadedGame, load_game, with_player
from bot.games.playing import NO_GAME_UNDER_WAY, NOT_PLAYED, corrected, is_double_tap, make_newest
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, named_plays, opening_of, outcome_at
from bot.store import games
from bot.store.records.games import Game
from solitaire.errors import Refusal
from solitaire.lines import Line, play_line
from solitaire.notation import read_line
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep

_MOST_CHOICES = 4
_ALREADY_UP = Phrase("That card had already gone up by itself.")


class WhichGame(NamedTuple):
    """Nothing was played, because the line could be meant for any of these."""

    tables: list[GameView]


class Unseen(NamedTuple):
    """Nothing was played, because the player may not have seen the table as it now stands."""

    table: GameView


class Refused(NamedTuple):
    """Nothing of the line can be played at this table."""

    table: GameView
    reason: str


async def type_anywhere(
    services: Services, user: User, text: str, sent_at: float
) -> GameView | WhichGame | Unseen | Refused:
    """Play a line only if there is no doubt about its table. `sent_at` is by `time.monotonic`."""
    async with services.database.reading() as db:
        newest = await games.newest(db, user.id)
    if newest is None:
        raise NoGame(NO_GAME_UNDER_WAY)
    loaded, last_tables = await with_player(services, user, newest), services.last_tables
    recent = last_tables.recent(user.id, newest.id)
    sure = recent[:1] == [newest.id] and not last_tables.overtaken(user.id, sent_at)
    seen = last_tables.has_shown(user.id, GameRef(newest.id, loaded.game.revision))
    if sure and seen and not loaded.game.outcome:
        return await _play(loaded, text)
    tables = await _choices(loaded, user, recent)
    if not tables and seen:
        raise NoGame(NO_GAME_UNDER_WAY)
    if not tables:
        return replace(loaded.table(NOT_PLAYED), unplayed=text)
    read_line(text)  # A line that can't be read is refused before the question.
    only_one = not recent and len(tables) == 1
    if tables[0].ref.game_id == newest.id and (sure or only_one):
        return Unseen(replace(tables[0], unplayed=text))
    return WhichGame(tables)


async def type_in_chosen(
    services: Services, user: User, ref: GameRef, text: str
) -> GameView | Refused:
    """Play a line in the game that the player chose when asked."""
    loaded = await load_game(services, user, ref.game_id)
    await make_newest(services, user, loaded.table())
    if loaded.can_play(ref):
        return await _play(loaded, text)
    if is_double_tap(loaded, ref, lambda before: line_of(before, text).moves):
        return loaded.table()
    return replace(loaded.table(NOT_PLAYED), unplayed=text)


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


async def _choices(newest: LoadedGame, user: User, recent: list[str]) -> list[GameView]:
    """Return the unfinished games that a line could be for, the likeliest first."""
    services, now = newest.services, newest.services.calendar.now()
    async with services.database.reading() as db:
        found = await games.last_used(db, user.id, now, recent, _MOST_CHOICES)
    likely = {it.id: it for it in found if it is found[0] or it.id in recent}
    likely.setdefault(newest.game.id, newest.game)
    return [replace(newest, game=it).table() for it in likely.values() if not outcome_at(it, now)]


async def _play(loaded: LoadedGame, text: str) -> GameView | Refused:
    try:
        return await play_typed(loaded, text)
    except Refusal as error:
        return Refused(loaded.table(), error.phrase)
