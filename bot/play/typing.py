"""Typed lines of moves. `/move` names no game, so this also decides which game a line is for."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.sitting import Sitting, sit, sit_at
from bot.play.starting import unfinished
from bot.play.table import Table, Turn, describe, opening_of
from bot.play.turns import NO_GAME_UNDER_WAY, NOT_PLAYED, corrected, is_double_tap
from bot.play.visitors import Visitor
from bot.store import games
from bot.store.records import Game, Preferences
from solitaire.errors import Refusal
from solitaire.lines import Line, play_line
from solitaire.notation import read_line
from solitaire.steps import Step, steps

_MOST_CHOICES = 5
_ALREADY_UP = "That card had already gone up by itself."
_UNSHOWN = "Your last table may not have reached you, so nothing was played. Here it is."


class WhichGame(NamedTuple):
    """Nothing was played, because the line could be meant for any of these."""

    tables: list[Table]


class Refused(NamedTuple):
    """Nothing of the line can be played at this table."""

    table: Table
    reason: str


async def type_at_table(house: House, visitor: Visitor, turn: Turn, text: str) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        return await _play(sitting, text)
    return replace(await sitting.tried(NOT_PLAYED), unplayed=text)


async def type_anywhere(house: House, visitor: Visitor, text: str) -> Table | WhichGame | Refused:
    """Play a line in the game of the newest table, unless the player could mean another."""
    async with house.database.reading() as db:
        newest = await games.newest(db, visitor.id)
        meant = await games.meant(db, visitor.id, house.calendar.now(), _MOST_CHOICES)
    if newest and [it.id for it in meant] == [newest.id]:
        return await _play_unseen(await sit_at(house, visitor, newest), text)
    tables = [(await sit_at(house, visitor, it)).table() for it in meant]
    if not tables and (other := await unfinished(house, visitor)):
        tables = [other]
    if tables:
        read_line(text)  # A line that can't be read is refused before the question.
        return WhichGame(tables)
    if newest and (newest.outcome is None or house.deliveries.is_unshown(newest)):
        # The player hasn't seen that it is over.
        return replace((await sit_at(house, visitor, newest)).table(NOT_PLAYED), unplayed=text)
    raise NoGame(NO_GAME_UNDER_WAY)


async def type_in_chosen(house: House, visitor: Visitor, turn: Turn, text: str) -> Table | Refused:
    """Play a line in the game that the player chose when asked."""
    sitting = await sit(house, visitor, turn.game_id)
    await house.deliveries.set_newest(visitor.id, sitting.table())
    if sitting.can_play(turn):
        return await _play_unseen(sitting, text)
    if is_double_tap(sitting, turn, lambda before: _line(before, text).moves):
        return sitting.table()
    return replace(sitting.table(NOT_PLAYED), unplayed=text)


async def typing_at(house: House, player_id: int) -> tuple[Table, tuple[Step, ...]] | None:
    """The table that a line is likeliest for, and the deal's own safe cards if it is unplayed."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        meant = await games.meant(db, player_id, now, 1)
    return (describe(meant[0], Preferences(), now), _dealt_up(meant[0])) if meant else None


async def _play_unseen(sitting: Sitting, text: str) -> Table | Refused:
    """Play a line that wasn't typed at the table itself, so the player may not have seen that."""
    if sitting.house.deliveries.is_unshown(sitting.game):
        return replace(sitting.table(_UNSHOWN), unplayed=text)
    try:
        return await _play(sitting, text)
    except Refusal as error:
        return Refused(sitting.table(), str(error))


async def _play(sitting: Sitting, text: str) -> Table:
    line = _line(sitting, text)
    if line.stopped and not line.moves:
        await sitting.tried()
        raise line.stopped
    if not line.moves:
        return await sitting.tried(_ALREADY_UP)
    if table := await corrected(sitting, line.moves):
        return replace(table, unplayed=text)
    if table := await sitting.play(line.moves):
        notice = str(line.stopped) if line.stopped else None
        return replace(table, notice=notice, unplayed=line.unplayed)
    return replace((await sitting.reloaded()).table(NOT_PLAYED), unplayed=text)


def _line(sitting: Sitting, text: str) -> Line:
    return play_line(
        sitting.position,
        text,
        moves_made=len(sitting.game.history.moves),
        autoplay=sitting.player.preferences.autoplay,
        dealt_up=_dealt_up(sitting.game),
    )


def _dealt_up(game: Game) -> tuple[Step, ...]:
    return () if game.history.acted else steps(opening_of(game), game.history.moves)
