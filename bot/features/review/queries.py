"""Reads the cards that a day had. Nothing here chooses any."""

from datetime import date

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.records import DaysGame
from bot.store.schema import dailies, puzzles


async def days_game(db: Connection, kind: Kind, day: date) -> DaysGame | None:
    """Return a day's puzzle or deal. No other kind of game belongs to a day."""
    if kind is Kind.PUZZLE and (
        row := (await db.execute(puzzles.select().filter_by(day=day))).first()
    ):
        return DaysGame(row.number, row.difficulty, row.par)
    if kind is Kind.DAILY and (
        row := (await db.execute(dailies.select().filter_by(day=day))).first()
    ):
        return DaysGame(row.deal, row.difficulty)
    return None
