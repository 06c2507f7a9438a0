"""A player's settings, and their right to see and to delete what is stored about them."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from bot.play import daily
from bot.play.house import House
from bot.play.table import open_deal, outcome_at, stars
from bot.play.visitors import Visitor, enrol, greet
from bot.store import announcements, games, players
from bot.store.records import Game, Preferences
from solitaire.layout import POINTS_PER_CARD
from solitaire.moves import write_moves


async def settings(house: House, visitor: Visitor, **wishes: Any) -> Preferences:
    """Apply the wishes that aren't None, and return the preferences as they then stand."""
    changes = {name: wish for name, wish in wishes.items() if wish is not None}
    if not changes:
        return (await greet(house, visitor)).preferences
    async with house.database.writing() as db:
        preferences = replace((await enrol(house, db, visitor)).preferences, **changes)
        await players.set_preferences(db, visitor.id, preferences)
    return preferences


async def export(house: House, visitor: Visitor) -> dict[str, Any] | None:
    """All that is stored about a player, but for the numbers of deals that are still secret."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        player, _ = await players.find(db, visitor.id)
        servers = await players.memberships(db, visitor.id)
        played = await games.listed(db, visitor.id, now)
    if player is None:
        return None
    return {
        "id": str(player.id),
        "name": player.name,
        "settings": asdict(player.preferences),
        "streak": asdict(player.streak),
        "servers": [{"id": str(it.server_id), "name": it.name, "seen": it.seen} for it in servers],
        "games": [_exported(game, now) for game in played],
    }


async def delete(house: House, visitor: Visitor) -> None:
    async with house.database.writing() as db:
        await enrol(house, db, visitor)  # Takes the lock that starting a daily takes.
        await daily.remember_attempts(house, db, visitor.id)
        await announcements.outdate_posts_naming(db, visitor.id)
        await players.delete(db, visitor.id)


def _exported(game: Game, now: datetime) -> dict[str, Any]:
    number = open_deal(game, now)
    return {
        "kind": game.kind,
        "day": game.day,
        "started_at": game.started_at,
        "last_played_at": game.touched_at,
        "deal": number and str(number),
        "difficulty": game.difficulty,
        "public_channel": game.public_channel and str(game.public_channel),
        "outcome": outcome_at(game, now),
        "points": 0 if game.kind.rules.puzzle else game.cards_up * POINTS_PER_CARD,
        "moves": write_moves(game.history.moves),
        "tries": game.tries,
        "par": game.par,
        "stars": stars(game),
    }
