"""Restores a backup, without undoing what must never be undone."""

import asyncio
from collections.abc import Collection
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.clock import Calendar, system_clock
from bot.features.account import service as account
from bot.features.challenges import queries as challenges_queries
from bot.features.challenges.results import close_if_done
from bot.features.challenges.service import spent_mark
from bot.features.daily.service import attempt_mark
from bot.features.restore import queries
from bot.features.restore.queries.salvage import Salvage, salvage
from bot.games import scoring, streaks
from bot.games.loading import position_of
from bot.games.services import Hooks, Services
from bot.kinds import Kind
from bot.store import days, files
from bot.store import games as game_queries
from bot.store.backup import deletion_log
from bot.store.backup.deletion_log import Deletion
from bot.store.engines import Connection
from bot.store.records.games import Game
from bot.store.schema import games, posts
from bot.store.upgrade import require_writable
from bot.workers import Workers
from solitaire.errors import IllegalMove


class Restored(NamedTuple):
    set_aside: Path | None
    read_all: bool
    """Whether the old database told of every attempt and post since the backup."""
    deleted: int
    """How many of the backup's players have since deleted their data."""
    practised: int
    ended: int


async def restore(backup: Path, file: Path, zone: ZoneInfo, hooks: Hooks) -> Restored:
    """All is done on a copy of the backup, so that a failure leaves the database as it was."""
    require_writable(file)
    queries.require_owner(file)
    with files.alone(file), closing(Workers()) as workers:
        served = not files.is_backup(file)
        async with queries.staged(backup, file) as copy:
            async with copy.reading() as db:
                backed_up = await queries.last_played(db)
                old = await asyncio.to_thread(salvage, file, backed_up)
                continued = served and await queries.is_continued_by(db, old)
            # The present is no earlier than the last move in either database.
            now = max([backed_up, *filter(None, (it["touched_at"] for it in old.rows[games]))])
            services = await Services.open(copy, Calendar(zone, lambda: now), workers, hooks, None)
            async with copy.writing() as db:
                await queries.keep_days(db, old)
                await queries.keep_challenges(db, old, now)
                await queries.keep_posts(db, old)
                await queries.keep_shared_messages(db, old)
                if old.secret("house") == services.own_secret:  # Exclusions are keyed by it.
                    await queries.keep_server_tools(db, old, continued=continued)
                if continued:
                    await queries.forget_servers_gone(db, old)
                deleted = await _delete_again(services, db, old, backup, file, continued=continued)
                for game in old.days_games:
                    await _keep_attempt(services, db, game)
                await _spend_lost_attempts(services, db, old)
                await queries.outdate_tables(db, old)
                practised, ended = await _stop_counting(db, now)
                await queries.start_branch(db)
            aside = await queries.put_in_place(copy, file, Calendar(zone, system_clock).today())
    return Restored(aside, served and old.whole >= {games, posts}, deleted, practised, ended)


async def catch_up(services: Services, *, copied_by_hand: bool) -> None:
    """At a start, make the deletions that the database has missed, as a copy put back has."""
    assert services.database.file
    recorded = deletion_log.read(deletion_log.folder_of(services.database.file))
    async with services.database.writing() as db:
        if copied_by_hand:
            await queries.start_branch(db)
        if missed := await _missed(db, recorded):
            for player_id in await _marked(db, services.own_secret, missed):
                await account.erase(services, db, player_id)
            await deletion_log.set_latest(db, max(missed).number)


async def _delete_again(
    services: Services, db: Connection, old: Salvage, backup: Path, file: Path, *, continued: bool
) -> int:
    """Delete those whom the records name, and those who are missing from the old database."""
    folder = deletion_log.folder_of(file)
    with queries.writing_beside(file):
        recorded = deletion_log.read(folder, *deletion_log.folders_beside(backup))
    named = await _marked(db, services.own_secret, await _missed(db, recorded))
    gone, returned = await queries.deleted_since(db, old) if continued else (set(), set())
    if (other_secret := old.secret("house")) not in (None, services.own_secret):
        # The bot was started afresh before this restore, and they deleted their data there.
        gone |= await _marked(db, other_secret or "", recorded)
    for player_id in (deleted := named | gone | returned):
        await account.erase(services, db, player_id)

    # The next restore won't have this old database to learn from.
    numbers = [await deletion_log.latest(db), deletion_log.latest_in(file) or 0]
    number = max(numbers + [it.number for it in recorded]) + 1
    await deletion_log.set_latest(db, number)
    marks = (account.deletion_mark(services.own_secret, it) for it in gone - named)
    news = {Deletion(number, services.calendar.today(), mark) for mark in marks}
    with queries.writing_beside(file):
        folder.mkdir(parents=True, exist_ok=True)
        deletion_log.write(folder, recorded | news)
    return len(deleted)


async def _missed(db: Connection, recorded: Collection[Deletion]) -> list[Deletion]:
    latest = await deletion_log.latest(db)
    return [deletion for deletion in recorded if deletion.number > latest]


async def _marked(db: Connection, secret: str, deletions: Collection[Deletion]) -> set[int]:
    marks = {deletion.mark for deletion in deletions}
    ids = await queries.player_ids(db)
    return {it for it in ids if account.deletion_mark(secret, it) in marks}


async def _keep_attempt(services: Services, db: Connection, game: Game) -> None:
    """Copy a day's game or puzzle that was played after the backup, so that no streak breaks.

    Its player must have a game in the backup. Anyone else is new, or has deleted their data.
    """
    cards = await days.game_of(db, game.kind, game.day)
    if not (cards and cards.number == game.deal and _replays(game)):
        return
    if not await game_queries.has_played(db, game.player_id, list(Kind)):
        return
    before = await game_queries.attempt(db, game.player_id, game.day, game.kind)
    if before and (before.id != game.id or before.outcome):
        return
    await queries.put_game(db, game)
    await scoring.credit(db, before, game, services.calendar)
    await streaks.recount(db, game.player_id)


def _replays(game: Game) -> bool:
    """Check a game from a file that may be damaged against the rules."""
    try:
        return position_of(game).layout.cards_up == game.cards_up
    except IllegalMove:
        return False


async def _stop_counting(db: Connection, now: datetime) -> tuple[int, int]:
    """A try that is cut short counts for the streak, and a challenge may now wait for nobody."""
    for player_id in await queries.finish_tries(db, now):
        await streaks.recount(db, player_id)
    counts = await queries.stop_counting(db, now)
    for challenge in await queries.open_challenges(db, now):
        await close_if_done(db, challenge, now)
        await challenges_queries.outdate_card(db, challenge.id, now)
    return counts


async def _spend_lost_attempts(services: Services, db: Connection, old: Salvage) -> None:
    """An attempt that the backup lacks is lost, but its player has seen the cards."""
    for game in await queries.lost_attempts(db, old):
        day = game["day"]
        if game["closes_at"] <= services.calendar.now():
            continue
        if not game.get("challenge_id"):
            mark = attempt_mark(services, game["kind"], game["player_id"], day)
            await days.mark_spent(db, day, mark)
        elif challenge := await challenges_queries.find(db, game["challenge_id"]):
            await days.mark_spent(db, *spent_mark(services, challenge, game["player_id"]))
