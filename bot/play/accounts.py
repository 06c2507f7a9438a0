"""A player's settings, and their right to delete what is stored about them."""

from dataclasses import replace
from typing import Any

from bot.play import attempts, challenges
from bot.play.exports import export
from bot.play.house import House
from bot.play.visitors import Visitor, enrol, greet, note_deletion
from bot.store import announcements, players
from bot.store.records import Preferences

__all__ = ["delete", "export", "settings"]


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
    async with house.database.writing() as db:
        await enrol(house, db, visitor)  # Takes the lock that starting a daily takes.
        await attempts.remember_attempts(house, db, visitor.id)
        await challenges.forget_player(house, db, visitor.id)
        await announcements.outdate_posts_naming(db, visitor.id)
        await note_deletion(house, db, visitor)
        await players.delete(db, visitor.id)
    await house.database.forget_deleted()
