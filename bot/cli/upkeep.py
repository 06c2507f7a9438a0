"""Looking after an installation: `check`, `backup` and `transfer`."""

from contextlib import aclosing
from pathlib import Path

import typer

from bot.chat.client import bot_name
from bot.cli.console import progress_bars
from bot.settings import Settings
from bot.store import copying
from bot.store.database import Database
from bot.store.upgrade import Format, inspect_format

_FORMATS = {
    Format.EMPTY: "will be set up at the first start",
    Format.OLDER: "will be upgraded at the next start",
    Format.CURRENT: "is up to date",
}


async def check(settings: Settings) -> None:
    typer.echo(f"Settings: fine. Days follow {settings.timezone.key}.")
    async with aclosing(_database(settings)) as database:
        found = await inspect_format(database)
        if found is not Format.EMPTY or database.file is None:
            await database.scan()
            await database.ping()
    typer.echo(f"Database: {database.location} {_FORMATS[found]}.")
    typer.echo(f"Token: Discord accepts it, for {await bot_name(settings.token())}.")


async def backup(settings: Settings, file: Path) -> None:
    async with aclosing(_database(settings)) as database:
        await copying.back_up(database, file)
    typer.echo(f"Copied {database.location} to {file}.")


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
