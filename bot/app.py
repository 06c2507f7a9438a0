"""Builds the bot from its parts, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass

from bot.chat.announcer import Announcer
from bot.chat.challenges.redrawing import Redrawer
from bot.chat.client import Client, connection_errors, look_up_application
from bot.chat.desk import Desk
from bot.metrics import Metrics
from bot.play import announcing, daily, puzzles, restoring, servers, visitors
from bot.play.calendar import Calendar, Clock, DiscordClock, system_clock
from bot.play.house import House
from bot.searches import Searches
from bot.settings import Settings
from bot.store import files
from bot.store.backups import Backups
from bot.store.checking import examine
from bot.store.database import Database
from bot.store.errors import Damaged, Displaced, Overloaded, StoreError, Unavailable
from bot.store.upgrade import Format, upgrade

log = logging.getLogger(__name__)

_ANNOUNCING_SECONDS = 5
_REFRESHING_SECONDS = 15
_DELIVERY_SECONDS = 2
_REDRAWING_SECONDS = 3
_HOUSEKEEPING_SECONDS = 600
_FINISHING_SECONDS = 20
_PARTING_SECONDS = 5
_THREADS = 3
"""For charts, exports and the like. Each keeps some megabytes, and the default grows with cores."""
_FORMAT_NOTES = {Format.EMPTY: " (new)", Format.OLDER: " (upgraded)", Format.CURRENT: ""}


@dataclass(frozen=True)
class App:
    house: House
    client: Client
    announcer: Announcer
    metrics: Metrics
    stopping: asyncio.Event

    async def housekeeping(self) -> None:
        await self.house.database.forget_deleted()  # In case the bot was killed before it could.
        await puzzles.prepare(self.house)  # Early, as it takes a second and a deal may take ten.
        await daily.prepare(self.house)
        await announcing.forget_old_posts(self.house)
        await servers.forget_absent_members(self.house)
        await visitors.forget_old_deletions(self.house)
        await self.client.check_time()

    async def save_deliveries(self) -> None:
        await self.house.deliveries.save()

    @asynccontextmanager
    async def chores(self, backups: Backups | None = None) -> AsyncIterator[None]:
        """Do the background work while the block runs. Then finish all that is under way."""
        tidying = asyncio.create_task(self._repeat(self.housekeeping, _HOUSEKEEPING_SECONDS))
        copying = asyncio.create_task(self._back_up(backups))
        posting = asyncio.create_task(self._announce())
        saving = asyncio.create_task(self._repeat(self.save_deliveries, _DELIVERY_SECONDS))
        redrawing = asyncio.create_task(self._redraw_cards())
        try:
            yield
        finally:
            self.stopping.set()
            under_way = [asyncio.create_task(self.client.desk.close()), posting, saving, redrawing]
            await asyncio.wait(under_way, timeout=_FINISHING_SECONDS)
            tidying.cancel()
            copying.cancel()
            # Whoever still waits for a search is told so, instead of being left waiting for ever.
            self.house.searches.close()
            await asyncio.wait([*under_way, tidying, copying], timeout=_PARTING_SECONDS)

    async def trouble(self) -> str | None:
        """What keeps the bot from serving players, if anything."""
        try:
            await self.house.database.ping()
        except Damaged:
            return "the database is damaged"
        except Displaced:
            return "the database's file was moved or replaced"
        except Overloaded:
            return "overloaded"
        except Unavailable:
            return "the database is unavailable"
        return None if self.client.connected else "not connected to Discord"

    async def _back_up(self, backups: Backups | None) -> None:
        if backups:
            calendar = self.house.calendar
            await self._repeat(lambda: backups.keep_up(calendar.today()), _HOUSEKEEPING_SECONDS)

    async def _announce(self) -> None:
        await asyncio.gather(
            self._repeat(self.announcer.start_sends, _ANNOUNCING_SECONDS),
            self._repeat(self.announcer.start_edits, _REFRESHING_SECONDS),
        )
        await self.announcer.finish()

    async def _redraw_cards(self) -> None:
        async with aclosing(Redrawer(self.client, self.house, self.client.requests)) as redrawer:
            await self._repeat(redrawer.start_round, _REDRAWING_SECONDS)

    async def _repeat(self, chore: Callable[[], Awaitable[None]], seconds: float) -> None:
        while not self.stopping.is_set():
            try:
                await chore()
            except Unavailable as error:
                log.error("%s", error)
            except Exception:
                log.exception("A background chore failed, and will be tried again.")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), seconds)


@asynccontextmanager
async def build(settings: Settings, clock: Clock | None = None) -> AsyncIterator[App]:
    """The bot with its database up to date, not yet connected. The usual clock is Discord's."""
    discord_clock = DiscordClock()
    async with AsyncExitStack() as parts:
        database = Database(settings.database_url.get_secret_value())
        parts.push_async_callback(database.aclose)
        found = await upgrade(database)
        log.info("Database: %s%s", database.location, _FORMAT_NOTES[found])
        searches = Searches()
        parts.callback(searches.close)
        seed = settings.daily_seed.get_secret_value() if settings.daily_seed else None
        house = await House.open(
            database, Calendar(settings.timezone, clock or discord_clock), searches, seed
        )
        metrics, stopping = Metrics(), asyncio.Event()
        desk = Desk(house, metrics, discord_clock)
        metrics.watch("under_way", "Interactions not yet answered", lambda: desk.under_way)
        metrics.watch("searches", "Searches running or waiting", lambda: searches.waiting)
        client = Client(desk, settings.shard_count, settings.shard_ids)
        announcer = Announcer(client, house, stopping, client.visits, client.requests)
        app = App(house, client, announcer, metrics, stopping)
        try:
            yield app
        finally:
            with suppress(Unavailable):
                await app.save_deliveries()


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


def stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)  # Not loop.add_signal_handler, which Windows lacks.


def no_database(database: Database) -> StoreError:
    return StoreError(
        f"There is no database at {database.location}, but Discord shows that this bot has run "
        "before. Start it from its usual folder, check DATABASE_URL and any Docker volume, or "
        "restore a backup. To begin again with no games, use `forty-thieves run --new`."
    )


@asynccontextmanager
async def _right_database(settings: Settings, new: bool) -> AsyncIterator[bool]:
    """Refuse the wrong database before anything is written, and guard the right one.

    It yields whether the database is a backup that someone has copied into place.
    """
    url, token = settings.database_url.get_secret_value(), settings.token()
    async with aclosing(Database(url)) as database:
        found = await examine(database)
        if found is Format.EMPTY and not new and (await look_up_application(token)).has_served:
            # A process that started with this one may have just made both database and commands.
            found = await examine(database)
            if found is Format.EMPTY:
                raise no_database(database)
    if database.file is None:
        yield False
        return
    with files.in_use(database.file):
        copied_by_hand = files.is_backup(database.file)
        if found is Format.OLDER:
            async with aclosing(Database(url)) as old:
                today = Calendar(settings.timezone, system_clock).today()
                await Backups(old, settings.backup_days).before_upgrade(today)
        yield copied_by_hand


async def _serve(settings: Settings, new: bool) -> None:
    token = settings.token()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    async with (
        _right_database(settings, new) as copied_by_hand,
        build(settings) as app,
        AsyncExitStack() as parts,
    ):
        backups = None
        if app.house.database.file:
            backups = Backups(app.house.database, settings.backup_days)
            backups.open()
            await restoring.catch_up(app.house, copied_by_hand=copied_by_hand)
        if port := settings.metrics_port:
            served = app.metrics.served(settings.metrics_host, port, app.trouble)
            await parts.enter_async_context(served)
        await parts.enter_async_context(connection_errors())
        client = await parts.enter_async_context(app.client)
        await client.login(token)
        log.info("Signed in as %s. Add it to a server: %s", client.user, client.invite_url)
        # What exists by now lives for ever, and each full collection would stop taps to walk it.
        gc.collect()
        gc.freeze()
        connection = asyncio.create_task(client.connect())
        parts.callback(connection.cancel)
        async with app.chores(backups):
            # It stays open while work is finished, so that latecomers are told to try again.
            await asyncio.shield(connection)
