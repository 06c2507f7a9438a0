"""Reads what only tests need from the store."""

from bot.store.games import unfinished_then_newest
from bot.store.records.games import Game
from bot.store.schema import games


async def stored_games(db, player_id, now):
    """The unfinished come first, then the newest."""
    query = games.select().filter_by(player_id=player_id).order_by(*unfinished_then_newest(now))
    return [Game(**row) for row in (await db.execute(query)).mappings()]
