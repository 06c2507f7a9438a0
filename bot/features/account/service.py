"""A player's settings, and their right to delete what is stored about them."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.games.secrets import keyed_hash
from bot.games.services import Services
from bot.games.users import User, ensure_player, load_player, note_deletion
from bot.store import days, players
from bot.store.backup import deletion_log
from bot.store.engines import Connection
from bot.store.records.games import Preferences

_LONGEST_REQUEST = timedelta(hours=1)


async def settings(services: Services, user: User, **changes: Any) -> Preferences:
    """Make any changes, and return the preferences as they then stand."""
    if not changes:
        return (await load_player(services, user)).preferences
    async with services.database.writing() as db:
        preferences = replace((await ensure_player(services, db, user)).preferences, **changes)
        await players.change(db, user.id, **vars(preferences))
    services.languages.forget(user.id)
    return preferences


async def delete(services: Services, user: User) -> None:
    """Delete a player's data as they asked, and log that so that no backup brings it back."""
    mark = deletion_mark(services.own_secret, user.id)
    async with deletion_log.deleting(services.database, mark, services.calendar.today()) as db:
        await ensure_player(services, db, user)  # Takes the lock that starting a daily takes.
        await note_deletion(services, db, user)
        await erase(services, db, user.id)
    services.languages.forget(user.id)
    await services.database.forget_deleted()


async def erase(services: Services, db: Connection, player_id: int) -> None:
    """Delete a locked player, and have each post and card that names them redrawn."""
    for forget in services.hooks.before_delete:
        await forget(services, db, player_id)
    await players.delete(db, player_id)


async def forget_old_marks(services: Services) -> None:
    """Forget the marks that deleted players leave, once they are no longer needed."""
    async with services.database.writing() as db:
        await players.forget_deletions(db, before=services.calendar.now() - _LONGEST_REQUEST)
        await days.forget_spent(db, through=services.calendar.last_closed_day())
    await services.database.forget_deleted()  # Also in case a kill came just after a deletion.


def deletion_mark(secret: str, player_id: int) -> str:
    """Return what stands for a player in the log of deletions beside the backups."""
    return keyed_hash(secret, f"deleted from backups {player_id}")
