"""Reads what only tests need from the store."""

from bot.games.view import opening_of
from bot.store.games import selected, unfinished_then_newest
from bot.store.schema import games


async def stored_games(db, player_id, now):
    """The unfinished come first, then the newest."""
    query = games.select().filter_by(player_id=player_id).order_by(*unfinished_then_newest(now))
    return await selected(db, query)


def position_of(game):
    return opening_of(game).after_all(game.history.moves)
