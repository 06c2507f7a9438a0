"""Looking after an installation: `check`, `backup`, `restore` and `transfer`."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import typer

from bot.chat.application import look_up_application
from bot.cli.console import progress_bars
from bot.cli.serving import no_database
from bot.clock import Calendar, system_clock
from bot.features.restore.service import AT_NEXT_START, what_is_lost
from bot.settings import Settings
from bot.store.backup import copying, restoring
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.upgrade import Format

_FORMATS = {
    Format.EMPTY: "is not set up yet",
    Format.OLDER: "will be upgraded at the next start",
    Format.CURRENT: "is up to date",
}


async def check(settings: Settings) -> None:
    typer.echo(f"Settings: fine. Days follow {settings.timezone.key}.")
    async with aclosing(_database(settings)) as database:
        found = await examine(database)
        await database.require_room()
    typer.echo(f"Database: {database.location} {_FORMATS[found]}.")
    application = await look_up_application(settings.token(), settings.proxy())
    typer.echo(f"Token: Discord accepts it, for {application.bot_name}.")
    if found is Format.EMPTY and application.has_served:
        raise no_database(database)


async def backup(settings: Settings, file: Path) -> None:
    async with aclosing(_database(settings)) as database:
        await copying.back_up(database, file)
    typer.echo(f"Copied {database.location} to {file}.")


async def restore(settings: Settings, backup: Path | None) -> None:
    """Go back to a backup. With none given, it is in the database's place already."""
    async with aclosing(_database(settings)) as database:
        if backup is None:
            done = await restoring.restore_in_place(database)
        elif database.file:
            today = Calendar(settings.timezone, system_clock).today()
            done = await asyncio.to_thread(restoring.restore, backup, database.file, today)
        else:
            raise StoreError("For PostgreSQL, use pg_restore, and then `restore --in-place`.")
    typer.echo(f"Restored {database.location}" + (f" from {backup}." if backup else "."))
    if done.set_aside:
        typer.echo(f"The old database is now {done.set_aside}.")
    typer.echo(what_is_lost(done.last_played))
    typer.echo(AT_NEXT_START)


async def transfer(settings: Settings, url: str) -> None:
    async with aclosing(_database(settings)) as source, aclosing(Database(url)) as target:
        with progress_bars() as bars:
            bar = bars.add_task("Starting")
            counts = await copying.transfer(
                source,
                target,
                lambda table, done, total: bars.update(
                    bar, description=table, completed=done, total=total
                ),
            )
    for table, count in counts.items():
        typer.echo(f"{count:>12,} {table}")
    typer.echo(f"Every count matches in {target.location}. Now set DATABASE_URL to it.")


def _database(settings: Settings) -> Database:
    return Database(settings.database_url.get_secret_value())
