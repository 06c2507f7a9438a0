"""Builds the bot from its features, and runs their background jobs."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass

from bot.chat.client import Client
from bot.chat.dispatcher import Dispatcher
from bot.chat.router import Routes
from bot.chat.scheduler import Handler, Scheduler
from bot.clock import Calendar, Clock, DiscordClock
from bot.features.account import commands as account_commands
from bot.features.challenges import commands as challenges_commands
from bot.features.challenges import refills
from bot.features.challenges import results as challenges_results
from bot.features.challenges import service as challenges
from bot.features.challenges.jobs import Redrawer
from bot.features.daily import commands as daily_commands
from bot.features.daily import service as daily
from bot.features.daily_post import commands as daily_post_commands
from bot.features.daily_post import service as daily_post
from bot.features.daily_post.jobs import Announcer
from bot.features.help import commands as help_commands
from bot.features.leaderboards import commands as leaderboards_commands
from bot.features.lessons import commands as lessons_commands
from bot.features.play.commands import starting as play_commands
from bot.features.puzzles import commands as puzzles_commands
from bot.features.puzzles import service as puzzles
from bot.features.review import commands as review_commands
from bot.features.server import commands as server_commands
from bot.features.server import service as server
from bot.features.server.jobs.checks import Checker
from bot.features.server.jobs.roster import Roster
from bot.features.stats import commands as stats_commands
from bot.features.together import commands as together_commands
from bot.features.together import service as together
from bot.features.together.jobs import Mender
from bot.games import users
from bot.games.services import Hooks, Services
from bot.metrics import Metrics
from bot.settings import Settings
from bot.store.backup.automatic import Backups
from bot.store.database import Database
from bot.store.errors import Damaged, Displaced, Overloaded, Unavailable
from bot.store.upgrade import Format, upgrade
from bot.workers import Workers

log = logging.getLogger(__name__)

ROUTES = Routes(
    account_commands.routes,
    challenges_commands.routes,
    daily_commands.routes,
    daily_post_commands.routes,
    help_commands.routes,
    leaderboards_commands.routes,
    lessons_commands.routes,
    play_commands.routes,
    puzzles_commands.routes,
    review_commands.routes,
    server_commands.routes,
    stats_commands.routes,
    together_commands.routes,
)
_EXTRAS = (
    daily_commands.add_next_game,
    challenges_commands.add_results,
    leaderboards_commands.add_board,
)
HOOKS = Hooks(
    before_save=[challenges_results.lock_if_finishing],
    after_save=[challenges_results.record],
    before_delete=[
        daily.remember_attempts,
        challenges.forget_player,
        daily_post.forget_player,
        together.forget_player,
    ],
)
HANDLERS: list[Handler] = []

_SCHEDULING_SECONDS = 2
_ANNOUNCING_SECONDS = 5
_REFRESHING_SECONDS = 15
_DELIVERY_SECONDS = 2
_REDRAWING_SECONDS = 3
_REFILLING_SECONDS = 5
_HOUSEKEEPING_SECONDS = 600
_FINISHING_SECONDS = 20
_PARTING_SECONDS = 5
_FORMAT_NOTES = {Format.EMPTY: " (new)", Format.OLDER: " (upgraded)", Format.CURRENT: ""}


@dataclass(frozen=True)
class App:
    services: Services
    client: Client
    roster: Roster
    announcer: Announcer
    scheduler: Scheduler
    metrics: Metrics
    stopping: asyncio.Event

    async def housekeeping(self) -> None:
        await self.services.database.forget_deleted()  # In case the bot was killed before it could.
        await puzzles.prepare(self.services)  # Early, as it takes a second and a deal may take ten.
        await daily.prepare(self.services)
        await daily_post.forget_old_posts(self.services)
        await server.forget_absent_members(self.services)
        await users.forget_old_deletions(self.services)
        await self.client.check_time()

    async def save_deliveries(self) -> None:
        await self.services.deliveries.save()

    @asynccontextmanager
    async def chores(self, backups: Backups | None = None) -> AsyncIterator[None]:
        """Do the background work while the block runs. Then finish all that is under way."""
        tidying = asyncio.create_task(self._repeat(self.housekeeping, _HOUSEKEEPING_SECONDS))
        copying = asyncio.create_task(self._back_up(backups))
        refilling = asyncio.create_task(self._repeat(self._refill_spares, _REFILLING_SECONDS))
        posting = asyncio.create_task(self._announce())
        saving = asyncio.create_task(self._repeat(self.save_deliveries, _DELIVERY_SECONDS))
        redrawing = asyncio.create_task(self._redraw_cards())
        mending = asyncio.create_task(self._mend_shared_tables())
        scheduling = asyncio.create_task(
            self._repeat(self.scheduler.start_due, _SCHEDULING_SECONDS)
        )
        try:
            yield
        finally:
            self.stopping.set()
            scheduling.cancel()
            under_way = [
                asyncio.create_task(self.client.dispatcher.close()),
                asyncio.create_task(self.scheduler.finish()),
                posting,
                saving,
                redrawing,
                mending,
            ]
            await asyncio.wait(under_way, timeout=_FINISHING_SECONDS)
            unhurried = [tidying, copying, refilling]
            for task in unhurried:
                task.cancel()
            # Whoever still waits for a search is told so, instead of being left waiting for ever.
            self.services.workers.close()
            await asyncio.wait([*under_way, *unhurried], timeout=_PARTING_SECONDS)

    async def trouble(self) -> str | None:
        """What keeps the bot from serving players, if anything."""
        try:
            await self.services.database.ping()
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
            calendar = self.services.calendar
            await self._repeat(lambda: backups.keep_up(calendar.today()), _HOUSEKEEPING_SECONDS)

    async def _refill_spares(self) -> None:
        await refills.refill(self.services)

    async def _announce(self) -> None:
        checker = Checker(self.client, self.stopping)
        await asyncio.gather(
            self._repeat(self._start_posts, _ANNOUNCING_SECONDS),
            self._repeat(self.announcer.start_edits, _REFRESHING_SECONDS),
            self._repeat(checker.start_round, _ANNOUNCING_SECONDS),
        )
        await asyncio.gather(self.announcer.finish(), checker.finish())

    async def _start_posts(self) -> None:
        await self.roster.check()  # First, so that no post is tried in a server that has gone.
        await self.announcer.start_sends()

    async def _redraw_cards(self) -> None:
        async with aclosing(Redrawer(self.client, self.services, self.client.requests)) as redrawer:
            await self._repeat(redrawer.start_round, _REDRAWING_SECONDS)

    async def _mend_shared_tables(self) -> None:
        mender = Mender(self.client, self.stopping)
        await self._repeat(mender.start_round, _REDRAWING_SECONDS)
        await mender.jobs.finish(seconds=0)

    async def _repeat(self, chore: Callable[[], Awaitable[object]], seconds: float) -> None:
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
        workers = Workers()
        parts.callback(workers.close)
        seed = settings.daily_seed.get_secret_value() if settings.daily_seed else None
        services = await Services.open(
            database, Calendar(settings.timezone, clock or discord_clock), workers, HOOKS, seed
        )
        metrics, stopping = Metrics(), asyncio.Event()
        dispatcher = Dispatcher(services, metrics, discord_clock, _EXTRAS)
        metrics.watch("under_way", "Interactions not yet answered", lambda: dispatcher.under_way)
        metrics.watch("searches", "Searches running or waiting", lambda: workers.waiting)
        client = Client(dispatcher, ROUTES, settings.shard_count, settings.shard_ids)
        announcer = Announcer(client, stopping)
        app = App(
            services,
            client,
            Roster(client, services),
            announcer,
            Scheduler(client, HANDLERS),
            metrics,
            stopping,
        )
        try:
            yield app
        finally:
            with suppress(Unavailable):
                await app.save_deliveries()


def stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)  # Not loop.add_signal_handler, which Windows lacks.
