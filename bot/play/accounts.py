"""A player's settings, and their right to delete what is stored about them."""

from dataclasses import replace
from typing import Any

from bot.play import attempts, challenges
from bot.play.exports import export
from bot.play.house import House, keyed_hash
from bot.play.visitors import Visitor, enrol, greet, note_deletion
from bot.store import announcements, deletion_log, players
from bot.store.engines import Connection
from bot.store.records import Preferences

__all__ = ["delete", "deletion_mark", "erase", "export", "settings"]


async def settings(house: House, visitor: Visitor, **wishes: Any) -> Preferences:
    """Apply the wishes that aren't None, and return the preferences as they then stand."""
    changes = {name: wish for name, wish in wishes.items() if wish is not None}
    if not changes:
        return (await greet(house, visitor)).preferences
    async with house.database.writing() as db:
        preferences = replace((await enrol(house, db, visitor)).preferences, **changes)
        await players.set_preferences(db, visitor.id, preferences)
    return preferences


async def delete(house: House, visitor: Visitor) -> None:
    mark = deletion_mark(house.own_secret, visitor.id)
    async with deletion_log.deleting(house.database, mark, house.calendar.today()) as db:
        await enrol(house, db, visitor)  # Takes the lock that starting a daily takes.
        await note_deletion(house, db, visitor)
        await erase(house, db, visitor.id)
    await house.database.forget_deleted()


async def erase(house: House, db: Connection, player_id: int) -> None:
    """Delete a locked player, and have each post and card that names them redrawn."""
    await attempts.remember_attempts(house, db, player_id)
    await challenges.forget_player(house, db, player_id)
    await announcements.outdate_posts_naming(db, player_id)
    await players.delete(db, player_id)


def deletion_mark(secret: str, player_id: int) -> str:
    """What stands for a player in the record of deletions that is kept beside the backups."""
    return keyed_hash(secret, f"deleted from backups {player_id}")
