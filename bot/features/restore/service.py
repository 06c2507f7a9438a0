"""Makes a backup safe to serve. Since it was made, anyone may have seen any of its cards."""

import asyncio
import logging
from datetime import UTC, datetime

from bot.features.account import service as account
from bot.features.challenges import matches
from bot.features.restore import queries
from bot.games.services import Services
from bot.store import days, gone_back
from bot.store.backup import deletion_log
from bot.store.engines import Connection

log = logging.getLogger(__name__)

AT_NEXT_START = (
    "At its next start the bot deletes again whoever has asked, turns unfinished ranked games into "
    "practice, ends the others that count, voids open challenges, and closes that day's games."
)
_LEAST_SKIPPED = 1_000
_SKIPPED_EACH_SECOND = 5
"""More changes than a game can have had, even if this backup has been restored before."""


async def make_safe(services: Services) -> None:
    """Run at each start, once the time is Discord's and before anyone is answered.

    Even with no backup, a database can have missed deletions: it may be an older copy.
    """
    report = None
    async with services.database.for_upkeep() as own, own.writing() as db:
        if await gone_back.take(db):
            report = await _close_what_was_open(services, db)
        deleted = await _delete_again(services, db)
    if report:
        log.warning("%s", report)
    if deleted:
        log.warning("Players deleted again, as they had asked: %d.", deleted)


def what_is_lost(last_played: datetime | None) -> str:
    """Tell a host how far back a backup goes."""
    since = f"{last_played.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if last_played else "it was made"
    return (
        f"All play since {since} is lost. "
        "Servers' settings, exclusions and champions' roles are as in the backup."
    )


async def _close_what_was_open(services: Services, db: Connection) -> str:
    """Do all that follows from going back in time, but for deletions, and say what was done."""
    calendar = services.calendar
    now, today = calendar.now(), calendar.today()
    made_at = min(await gone_back.last_served(db) or now, now)
    lost = int((now - made_at).total_seconds())
    # So that no button which was posted since the backup can play.
    await queries.skip_revisions(db, _LEAST_SKIPPED + _SKIPPED_EACH_SECOND * lost)
    practised = await queries.make_ranked_practice(db)
    ended = await queries.end_open_games(db, now)
    void = await matches.void_open(db, made_at)
    await queries.discard_spares(db)
    await days.mark_down(db, today)
    await queries.skip_messages(db, today, calendar.last_closed_month())
    return (
        f"The database is a backup. {what_is_lost(await db.scalar(gone_back.LAST_PLAYED))} "
        f"Ranked games that go on as practice: {practised}. Other games ended: {ended}. "
        f"Void challenges: {void}. Today's games take no more attempts, and its post isn't sent."
    )


async def _delete_again(services: Services, db: Connection) -> int:
    """Make the deletions in the log that this database hasn't had, and count the players."""
    folder = deletion_log.folder_of(services.database.file)
    recorded = await asyncio.to_thread(deletion_log.read, folder)
    latest = await deletion_log.latest(db)
    if not (missed := [it for it in recorded if it.number > latest]):
        return 0
    marks, secret = {it.mark for it in missed}, services.own_secret
    ids = [it for it in await queries.player_ids(db) if account.deletion_mark(secret, it) in marks]
    for player_id in ids:
        await account.erase(services, db, player_id)
    await deletion_log.set_latest(db, max(missed).number)
    return len(ids)
