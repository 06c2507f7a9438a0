"""Looking after an installation: `check`, `backup`, `restore` and `transfer`."""

from contextlib import aclosing
from pathlib import Path

import typer

from bot.app import HOOKS
from bot.chat.application import look_up_application
from bot.cli.console import progress_bars
from bot.cli.serving import no_database
from bot.features.restore import service as restore
from bot.settings import Settings
from bot.store.backup import copying
from bot.store.checking import examine, require_room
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
        await require_room(database)
    typer.echo(f"Database: {database.location} {_FORMATS[found]}.")
    application = await look_up_application(settings.token(), settings.proxy())
    typer.echo(f"Token: Discord accepts it, for {application.bot_name}.")
    if found is Format.EMPTY and application.has_served:
        raise no_database(database)


async def backup(settings: Settings, file: Path) -> None:
    async with aclosing(_database(settings)) as database:
        if database.file:
            await copying.examine_source(database)
        await copying.back_up(database, file, scanned=True)
    typer.echo(f"Copied {database.location} to {file}.")


async def restore_backup(settings: Settings, backup: Path) -> None:
    if (file := _database(settings).file) is None:
        raise StoreError("Only SQLite is restored this way. For PostgreSQL, use pg_restore.")
    done = await restore.restore(backup, file, settings.timezone, HOOKS)
    typer.echo(f"Restored {file} from {backup}.")
    typer.echo(f"Players left out, because they have deleted their data: {done.deleted:,}")
    typer.echo(f"Ranked games that go on as practice: {done.practised:,}")
    typer.echo(f"Dailies, puzzles and challenges ended as they stood: {done.ended:,}")
    if done.set_aside:
        typer.echo(f"The old database is now {done.set_aside}.")
    if not done.read_all:
        typer.echo(
            "The old database was missing or not all readable. Today's post may go out again, "
            "and someone who played since the backup may get a second attempt."
        )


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
