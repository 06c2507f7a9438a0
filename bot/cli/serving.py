"""`run`: makes sure of the database, signs in to Discord, and serves until it is told to stop."""

import asyncio
import gc
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress

from bot.app import build, log, stop_on_signals
from bot.chat.application import look_up_application, set_up_application
from bot.chat.client import Client
from bot.chat.connecting import connection_errors
from bot.clock import Calendar, system_clock
from bot.features.restore import service as restore
from bot.settings import Settings
from bot.store import files
from bot.store.backup.automatic import Backups
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.upgrade import Format

_THREADS = 3
"""For charts, exports and the like. Each keeps some megabytes, and the default grows with cores."""


async def serve(settings: Settings, *, new: bool = False) -> None:
    """Serve Discord until SIGTERM or Ctrl+C, which are heeded during start-up too."""
    stopping = asyncio.Event()
    stop_on_signals(stopping)
    serving = asyncio.create_task(_serve(settings, new))
    serving.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    if serving.cancel():
        log.info("Stopping.")
    with suppress(asyncio.CancelledError):
        await serving


def no_database(database: Database) -> StoreError:
    return StoreError(
        f"There is no database at {database.location}, but Discord shows that this bot has run "
        "before. Start it from its usual folder, check DATABASE_URL and any Docker volume, or "
        "restore a backup. To begin again with no games, use `forty-thieves run --new`."
    )


@asynccontextmanager
async def _right_database(settings: Settings, new: bool) -> AsyncIterator[None]:
    """Refuse the wrong database before anything is written, and guard the right one."""
    url = settings.database_url.get_secret_value()
    async with aclosing(Database(url)) as database:
        found = await examine(database)
        if found is Format.EMPTY and not new:
            application = await look_up_application(settings.token(), settings.proxy())
            # A process that started with this one may have just made both database and commands.
            if application.has_served and (found := await examine(database)) is Format.EMPTY:
                raise no_database(database)
    if database.file is None:
        yield
        return
    with files.in_use(database.file):
        if found is Format.OLDER:
            async with aclosing(Database(url)) as old:
                today = Calendar(settings.timezone, system_clock).today()
                await Backups(old, settings.backup_days).before_upgrade(today)
        yield


async def _show_invite(client: Client) -> None:
    """Once the log of starting up is over, show the next step to a host who has no server yet."""
    await client.wait_until_ready()
    if not client.guilds and not client.shard_ids:
        step = "The bot is running. Leave this open, and add it to a server with this link:"
        print(f"\n{step}\n\n{client.invite_url}\n", flush=True)


async def _serve(settings: Settings, new: bool) -> None:
    token = settings.token()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    async with (
        _right_database(settings, new),
        build(settings) as app,
        AsyncExitStack() as parts,
    ):
        if port := settings.metrics_port:
            served = app.metrics.served(settings.metrics_host, port, app.trouble)
            await parts.enter_async_context(served)
        await set_up_application(token, settings.proxy())
        await parts.enter_async_context(connection_errors())
        client = await parts.enter_async_context(app.client)
        await client.login(token)
        log.info("Signed in as %s. Add it to a server: %s", client.user, client.invite_url)
        backups = Backups(app.services.database, settings.backup_days)
        backups.open()
        await restore.make_safe(app.services)  # After signing in, so that the time is Discord's.
        # What exists by now lives for ever, and each full collection would stop taps to walk it.
        gc.collect()
        gc.freeze()
        connection = asyncio.create_task(client.connect())
        parts.callback(connection.cancel)
        parts.callback(asyncio.create_task(_show_invite(client)).cancel)
        async with app.chores(backups):
            # It stays open while work is finished, so that latecomers are told to try again.
            await asyncio.shield(connection)
