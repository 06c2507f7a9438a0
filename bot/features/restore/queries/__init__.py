"""The files and queries of a restore. `service` says what is done, and why."""

import asyncio
import os
import secrets
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import exc

from bot.features.challenges import queries as challenges_queries
from bot.features.restore.queries.salvage import Row, Salvage
from bot.kinds import Kind, Secrecy
from bot.store import files, schema
from bot.store import servers as server_queries
from bot.store.backup.automatic import name_for_replaced
from bot.store.checking import examine_file
from bot.store.database import Database
from bot.store.engines import Connection, insert, insert_if_new
from bot.store.errors import Damaged, StoreError
from bot.store.records.challenges import Challenge
from bot.store.records.games import Game, Outcome
from bot.store.schema import (
    announcements,
    challenges,
    champion_roles,
    exclusions,
    games,
    players,
    posts,
    role_holders,
    servers,
    shared_tables,
    spare_cards,
)
from bot.store.upgrade import Format, upgrade

_BRANCH = "branch"
"""A random value in `secrets`. It changes whenever a database goes back in time."""
_REVISIONS_SKIPPED = 1_000
"""More changes than a game can be expected to have had since a backup."""
_IS_PERSON = players.c.id > 0
"""The other rows are the owners of shared games."""
_SERVER_TOOLS = {exclusions: "player_id", champion_roles: "chosen_by", role_holders: None}
"""Each table, with its column that must be empty unless it names a stored player."""


@asynccontextmanager
async def staged(backup: Path, file: Path) -> AsyncIterator[Database]:
    """A checked copy of a backup, in this release's format, beside the file that it replaces."""
    folder = files.companion(file, "-restoring")
    shutil.rmtree(folder, ignore_errors=True)
    try:
        await asyncio.to_thread(_copy_checked, backup, folder / file.name)
        url = sa.URL.create("sqlite", database=str(folder / file.name)).render_as_string()
        async with aclosing(Database(url)) as database:
            await upgrade(database)
            yield database
    finally:
        shutil.rmtree(folder, ignore_errors=True)


async def put_in_place(copy: Database, file: Path, today: date) -> Path | None:
    """Replace a database with a staged copy. Return where the old one went, if there was one."""
    assert copy.file
    await copy.aclose()  # This leaves all of it in the one file.
    with writing_beside(file):
        if files.companion(copy.file, "-wal").exists():
            raise StoreError(f"Can't finish the restored copy beside {file}. Is the disk full?")
        files.backup_folder(file).mkdir(exist_ok=True)
        aside = name_for_replaced(file, today)
        # The database goes first. If this is cut short, `run` finds none, and not half of one.
        present = [it for it in ("", *files.COMPANIONS) if files.companion(file, it).exists()]
        for ending in present:
            shutil.move(files.companion(file, ending), files.companion(aside, ending))
        files.sync(aside.parent)
        copy.file.rename(file)
        files.sync(file.parent)
    return aside if "" in present else None


@contextmanager
def writing_beside(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Can't write {error.filename or file}: {error.strerror}.") from None


def require_owner(file: Path) -> None:
    """Files that root made in the bot's folder would be of no use to the bot."""
    made_by_bot = filter(Path.exists, (file, files.companion(file, "-lock")))
    owner = next((path.stat().st_uid for path in made_by_bot), 0)
    if sys.platform != "win32" and os.geteuid() == 0 and owner != 0:
        raise StoreError(f"Run this as the user who runs the bot ({owner}), and not as root.")


async def start_branch(db: Connection) -> None:
    """Note that this database has gone back in time, and so lacks what later backups hold."""
    row = {"name": _BRANCH, "value": secrets.token_hex(8)}
    await _put(db, schema.secrets, row)
    await db.execute(spare_cards.delete())  # They may have been dealt since the backup was made.


async def is_continued_by(db: Connection, old: Salvage) -> bool:
    """Whether the old database grew from this backup, so that whatever it lacks was deleted."""
    ours = dict((await db.execute(sa.select(schema.secrets.c.name, schema.secrets.c.value))).all())
    last_day = await db.scalar(sa.select(sa.func.max(schema.dailies.c.day)))
    return (
        schema.secrets in old.whole
        and all(old.secret(name) == ours.get(name) for name in ("house", _BRANCH))
        and (last_day is None or any(it["day"] == last_day for it in old.rows[schema.dailies]))
    )


async def last_played(db: Connection) -> datetime:
    moment = await db.scalar(sa.select(sa.func.max(games.c.touched_at)))
    return moment or datetime.fromtimestamp(0, UTC)


async def player_ids(db: Connection) -> set[int]:
    """With those who were challenged by name and never played, who can delete their data too."""
    rivals = sa.select(challenges.c.rival_id)
    return set(filter(None, await db.scalars(sa.union(sa.select(players.c.id), rivals))))


async def deleted_since(db: Connection, old: Salvage) -> tuple[set[int], set[int]]:
    """The players who are gone from the old database, and those who are there with new data."""
    if players not in old.whole:
        return set(), set()
    stored = set(await db.scalars(sa.select(players.c.id).where(_IS_PERSON)))
    # Someone who was challenged and never played leaves only a challenge with no rival.
    unnamed = {it["id"] for it in old.rows[challenges] if it["rival_id"] is None}
    rivals = await db.execute(sa.select(challenges.c.id, challenges.c.rival_id))
    stored |= {
        rival_id for challenge_id, rival_id in rivals if rival_id and challenge_id in unnamed
    }
    gone = stored - {it["id"] for it in old.rows[players]}
    if games not in old.whole:
        return gone, set()
    kept = {game["id"] for game in old.rows[games]}
    rows = await db.execute(
        sa.select(games.c.id, games.c.player_id).join(players).where(_IS_PERSON)
    )
    return gone, {player_id for game_id, player_id in rows if game_id not in kept} - gone


async def lost_attempts(db: Connection, old: Salvage) -> list[Row]:
    """The old database's dailies, puzzles and challenges that this one doesn't have."""
    kept = set(await db.scalars(sa.select(games.c.id).where(schema.CLOSES)))
    return [game for game in old.rows[games] if game["closes_at"] and game["id"] not in kept]


async def keep_days(db: Connection, old: Salvage) -> None:
    """Copy each day's deal, puzzle and closing time, and the marks of spent attempts."""
    for table in (schema.days, schema.dailies, schema.puzzles, schema.spent_attempts):
        if rows := old.rows[table]:
            await db.execute(insert(db, table).on_conflict_do_nothing(), rows)
    if not old.rows[schema.days]:  # Before format 3, only a day's games held its closing time.
        of_a_day = (it for it in old.rows[games] if it["closes_at"] and not it.get("challenge_id"))
        for day, closes_at in dict(sorted((it["day"], it["closes_at"]) for it in of_a_day)).items():
            await insert_if_new(db, schema.days, {"day": day, "closes_at": closes_at})


async def put_game(db: Connection, game: Game) -> None:
    await _put(db, games, vars(game))


async def keep_challenges(db: Connection, old: Salvage, now: datetime) -> None:
    """Copy each challenge's cards and how it ended, so that none reopens or is announced twice."""
    for row in old.rows[challenges]:
        if challenge := await challenges_queries.find(db, row["id"]):
            await _keep_ending(db, challenge, row)
            if row["number"] and not challenge.number:
                await challenges_queries.settle_number(db, challenge.id, row["number"], row["par"])
            if row["closes_at"] < challenge.closes_at:
                await challenges_queries.close(db, challenge.id, row["closes_at"])
                await challenges_queries.outdate_card(db, challenge.id, now)


async def keep_posts(db: Connection, old: Salvage) -> None:
    """Copy the posts that went out, and each server's latest wish for them."""
    for table in (servers, announcements, posts):
        for row in old.rows[table]:
            await _put(db, table, row)


async def keep_server_tools(db: Connection, old: Salvage, *, continued: bool) -> None:
    """Copy whom each server excludes, and its champions' role with those who were given it.

    If the old database `continued` this one, what it lacks has been undone, and is deleted.
    """
    known = set(await db.scalars(sa.select(players.c.id)))
    for table, person in _SERVER_TOOLS.items():
        if continued and table in old.whole:
            await db.execute(table.delete())
        for row in old.rows[table]:
            unknown = {person: None} if person and row[person] not in known else {}
            await _put(db, table, row | unknown)


async def keep_shared_messages(db: Connection, old: Salvage) -> None:
    """Follow each shared table that has since been brought to the bottom of its chat."""
    for row in old.rows[shared_tables]:
        earlier = shared_tables.c.message_id < (row["message_id"] or 0)
        moved = shared_tables.update().filter_by(game_id=row["game_id"]).where(earlier)
        await db.execute(moved.values(message_id=row["message_id"]))


async def forget_servers_gone(db: Connection, old: Salvage) -> None:
    if servers in old.whole:
        stayed = {server["id"] for server in old.rows[servers]}
        for server_id in (await server_queries.joined(db)).keys() - stayed:
            await server_queries.forget(db, server_id)


async def finish_tries(db: Connection, now: datetime) -> set[int]:
    """Finish the try under way at each day's puzzle that is still open, and return the players."""
    under_way = games.c.outcome.is_(None), games.c.closes_at > now, games.c.tries > 0
    theirs = games.update().where(schema.IS_TODAYS_PUZZLE, *under_way)
    return set(await db.scalars(theirs.values(try_finished=True).returning(games.c.player_id)))


async def open_challenges(db: Connection, now: datetime) -> list[Challenge]:
    rows = await db.execute(challenges.select().where(challenges.c.closes_at > now))
    return [Challenge(**row) for row in rows.mappings()]


async def stop_counting(db: Connection, now: datetime) -> tuple[int, int]:
    """Return how many games became practice, and how many ended because their deal is secret."""

    def unfinished(secrecy: Secrecy) -> sa.Update:
        kinds = [kind for kind in Kind if kind.rules.secrecy is secrecy]
        return games.update().where(games.c.outcome.is_(None), games.c.kind.in_(kinds))

    practised = await db.execute(unfinished(Secrecy.UNTIL_OVER).values(kind=Kind.PRACTICE))
    still_open = unfinished(Secrecy.UNTIL_CLOSED).where(games.c.closes_at > now)
    ended = await db.execute(still_open.values(outcome=Outcome.CLOSED))
    return practised.rowcount, ended.rowcount


async def outdate_tables(db: Connection, old: Salvage) -> None:
    """Skip the revisions on buttons posted since the backup, so that none of them plays a move."""
    seen = {game["id"]: game["revision"] for game in old.rows[games]}
    stored = await db.execute(sa.select(games.c.id, games.c.revision, games.c.outcome))
    changes = [
        {"game": game_id, "revision": max(revision, seen.get(game_id, 0)) + _REVISIONS_SKIPPED}
        for game_id, revision, outcome in stored
        if outcome is None or seen.get(game_id, 0) > revision  # Undo reopens a finished game.
    ]
    if changes:
        update = games.update().where(games.c.id == sa.bindparam("game")).values(unshown=True)
        await db.execute(update, changes)


async def _keep_ending(db: Connection, challenge: Challenge, old: Row) -> None:
    """Copy what has happened since the backup. Before format 3, none of it was stored."""
    later = replace(
        challenge,
        ending=old.get("ending") or challenge.ending,
        to_announce=old.get("to_announce", True) and challenge.to_announce,
        reply_id=old.get("reply_id") or challenge.reply_id,
    )
    if later != challenge:
        later = replace(later, rematch_of=None) if later.called_off else later
        await challenges_queries.overwrite(db, later)


async def _put(db: Connection, table: sa.Table, row: Row) -> None:
    upsert = insert(db, table).on_conflict_do_update(index_elements=table.primary_key, set_=row)
    await db.execute(upsert, row)


def _copy_checked(backup: Path, target: Path) -> None:
    if not (backup.is_file() and os.access(backup, os.R_OK)):
        raise StoreError(f"There is no backup that can be read at {backup}.")
    ignore_log = files.has_stray_log(backup)
    try:
        if examine_file(backup, ignore_log=ignore_log) is Format.EMPTY:
            raise StoreError(f"There is nothing to restore: {backup} is empty.")
    except Damaged:
        raise StoreError(f"{backup} is damaged, or is not a backup. Choose another.") from None
    with writing_beside(target):
        target.parent.mkdir()
        target.touch(mode=0o600)
    try:
        with files.read_only(backup, ignore_log=ignore_log) as db:
            db.execute(sa.text("VACUUM INTO :file"), {"file": str(target)})
    except exc.DBAPIError as error:
        raise StoreError(f"Can't write {target}: {error.orig}.") from None
    files.sync(target)
