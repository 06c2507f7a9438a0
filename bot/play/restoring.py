"""Restores a backup, without undoing what must never be undone."""

import asyncio
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.play import accounts
from bot.play.attempts import _spent_mark as days_mark
from bot.play.calendar import Calendar, system_clock
from bot.play.challenges import _spent_mark as challenge_mark
from bot.play.house import House
from bot.searches import Searches
from bot.store import challenges, dailies, deletion_log, files, restoring
from bot.store.deletion_log import Deletion
from bot.store.engines import Connection
from bot.store.salvage import Salvage, salvage
from bot.store.schema import games, posts
from bot.store.upgrade import require_writable


class Restored(NamedTuple):
    set_aside: Path | None
    read_all: bool
    """Whether the old database told of every attempt and post since the backup."""
    deleted: int
    """How many of the backup's players have since deleted their data."""
    practised: int
    ended: int


async def restore(backup: Path, file: Path, zone: ZoneInfo) -> Restored:
    """All is done on a copy of the backup, so that a failure leaves the database as it was."""
    require_writable(file)
    restoring.require_owner(file)
    with files.alone(file), closing(Searches()) as searches:
        served = not files.is_backup(file)
        async with restoring.staged(backup, file) as copy:
            old = await asyncio.to_thread(salvage, file)
            async with copy.reading() as db:
                now = await restoring.last_moment(db, old)
                continued = served and await restoring.is_continued_by(db, old)
            house = await House.open(copy, Calendar(zone, lambda: now), searches, None)
            async with copy.writing() as db:
                await restoring.keep_days(db, old)
                await restoring.keep_challenges(db, old, now)
                await restoring.keep_posts(db, old)
                if continued:
                    await restoring.forget_servers_gone(db, old)
                deleted = await _delete_again(house, db, old, backup, file, continued=continued)
                await _spend_lost_attempts(house, db, old)
                await restoring.outdate_tables(db, old)
                practised, ended = await restoring.stop_counting(db, now)
                await restoring.start_branch(db)
            aside = await restoring.put_in_place(copy, file, Calendar(zone, system_clock).today())
    return Restored(aside, served and old.whole >= {games, posts}, deleted, practised, ended)


async def catch_up(house: House, *, copied_by_hand: bool) -> None:
    """At a start, make the deletions that the database has missed, as a copy put back has."""
    assert house.database.file
    recorded = deletion_log.read(deletion_log.folder_of(house.database.file))
    async with house.database.writing() as db:
        if copied_by_hand:
            await restoring.start_branch(db)
        if missed := await _missed(db, recorded):
            for player_id in await _marked(db, house.own_secret, missed):
                await accounts.erase(house, db, player_id)
            await deletion_log.set_latest(db, max(missed).number)


async def _delete_again(
    house: House, db: Connection, old: Salvage, backup: Path, file: Path, *, continued: bool
) -> int:
    """Delete those whom the records name, and those who are missing from the old database."""
    folder = deletion_log.folder_of(file)
    with restoring.writing_beside(file):
        recorded = deletion_log.read(folder, *deletion_log.folders_beside(backup))
    named = await _marked(db, house.own_secret, await _missed(db, recorded))
    gone, returned = await restoring.deleted_since(db, old) if continued else (set(), set())
    if (other_secret := old.secret("house")) not in (None, house.own_secret):
        # The bot was started afresh before this restore, and they deleted their data there.
        gone |= await _marked(db, other_secret or "", recorded)
    for player_id in (deleted := named | gone | returned):
        await accounts.erase(house, db, player_id)

    # The next restore won't have this old database to learn from.
    numbers = [await deletion_log.latest(db), deletion_log.latest_in(file) or 0]
    number = max(numbers + [it.number for it in recorded]) + 1
    await deletion_log.set_latest(db, number)
    marks = (accounts.deletion_mark(house.own_secret, it) for it in gone - named)
    news = {Deletion(number, house.calendar.today(), mark) for mark in marks}
    with restoring.writing_beside(file):
        folder.mkdir(parents=True, exist_ok=True)
        deletion_log.write(folder, recorded | news)
    return len(deleted)


async def _missed(db: Connection, recorded: Collection[Deletion]) -> list[Deletion]:
    latest = await deletion_log.latest(db)
    return [deletion for deletion in recorded if deletion.number > latest]


async def _marked(db: Connection, secret: str, deletions: Collection[Deletion]) -> set[int]:
    marks = {deletion.mark for deletion in deletions}
    ids = await restoring.player_ids(db)
    return {it for it in ids if accounts.deletion_mark(secret, it) in marks}


async def _spend_lost_attempts(house: House, db: Connection, old: Salvage) -> None:
    """An attempt that the backup lacks is lost, but its player has seen the cards."""
    for game in await restoring.lost_attempts(db, old):
        day = game["day"]
        if game["closes_at"] <= house.calendar.now():
            continue
        if not game.get("challenge_id"):
            mark = days_mark(house, game["kind"], game["player_id"], day)
            await dailies.mark_spent(db, day, mark)
        elif challenge := await challenges.find(db, game["challenge_id"]):
            await dailies.mark_spent(db, *challenge_mark(house, challenge, game["player_id"]))
