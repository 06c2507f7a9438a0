"""Builds the bot from its features, and runs their background jobs."""

import asyncio
import logging
import math
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.chat.client import Client
from bot.chat.dispatcher import Dispatcher
from bot.chat.router import Routes
from bot.chat.scheduler import Scheduler
from bot.clock import Calendar, Clock, DiscordClock
from bot.features.account import commands as account_commands
from bot.features.account import service as account
from bot.features.challenges import commands as challenges_commands
from bot.features.challenges import jobs as challenges_jobs
from bot.features.challenges import results as challenges_results
from bot.features.challenges import service as challenges
from bot.features.daily import choosing
from bot.features.daily import commands as daily_commands
from bot.features.daily import service as daily
from bot.features.daily_post import commands as daily_post_commands
from bot.features.daily_post import jobs as post_jobs
from bot.features.daily_post import outdating as post_outdating
from bot.features.daily_post import service as daily_post
from bot.features.help import commands as help_commands
from bot.features.leaderboards import commands as leaderboards_commands
from bot.features.lessons import commands as lessons_commands
from bot.features.play.commands import starting as play_commands
from bot.features.puzzles import commands as puzzles_commands
from bot.features.review import commands as review_commands
from bot.features.server import commands as server_commands
from bot.features.server import service as server
from bot.features.server.jobs import checks as server_checks
from bot.features.server.jobs.roster import Roster
from bot.features.stats import commands as stats_commands
from bot.features.together import commands as together_commands
from bot.features.together import jobs as together_jobs
from bot.features.together import service as together
from bot.games import streaks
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
    after_join=[post_outdating.outdate_latest],
    before_save=[challenges_results.lock_if_finishing],
    after_save=[challenges_results.record, post_outdating.outdate_played],
    before_delete=[
        post_outdating.forget_player,
        daily.remember_attempts,
        challenges.forget_player,
        together.forget_player,
    ],
)
HANDLERS = [
    *challenges_jobs.HANDLERS,
    *post_jobs.HANDLERS,
    server_checks.HANDLER,
    together_jobs.HANDLER,
]
_SOON, _NOW_AND_THEN, _SELDOM = 2, 60, 600
"""Seconds."""
_CHORES: list[tuple[Callable[[Services], Awaitable[object]], float]] = [
    (choosing.prepare, _SELDOM),
    (lambda services: services.spares.refill(), 5),
    (daily_post.schedule_all, math.inf),
    (server.forget_absent_members, _SELDOM),
    (account.forget_old_marks, _SELDOM),
    (streaks.recount_outdated, _SELDOM),
]
"""Each is run at the start, and again so many seconds after it ends. A stop cancels it."""

_FINISHING_SECONDS = 20
_PARTING_SECONDS = 5
_FORMAT_NOTES = {Format.EMPTY: " (new)", Format.OLDER: " (upgraded)", Format.CURRENT: ""}


@dataclass(frozen=True)
class App:
    services: Services
    client: Client
    roster: Roster
    scheduler: Scheduler
    metrics: Metrics

    @asynccontextmanager
    async def chores(self, backups: Backups | None = None) -> AsyncIterator[None]:
        """Do the background work while the block runs. Then finish all that is under way."""
        services, client = self.services, self.client
        chores: list[tuple[Callable[[], Awaitable[object]], float]] = [
            *((partial(chore, services), seconds) for chore, seconds in _CHORES),
            (self.start_jobs, _SOON),
            (self.note_running, _NOW_AND_THEN),
            (client.check_time, _SELDOM),
        ]
        if backups:
            chores.append((lambda: backups.keep_up(services.calendar.today()), _SELDOM))
        tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            under_way = client.dispatcher.close(), self.scheduler.finish()
            ending = [asyncio.create_task(it) for it in under_way]
            await asyncio.wait(ending, timeout=_FINISHING_SECONDS)
            # Whoever still waits for a search is told so, instead of being left waiting for ever.
            services.workers.close()
            await asyncio.wait([*ending, *tasks], timeout=_PARTING_SECONDS)

    async def note_running(self) -> None:
        await daily.note_running(self.services, serving=self.client.connected)

    async def start_jobs(self) -> bool:
        """Begin the jobs that are due, and say whether there were any."""
        await self.roster.check()  # First, so that none is tried in a server that has gone.
        return await self.scheduler.start_due()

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


async def _repeat(chore: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        wait = min(seconds, _SELDOM)  # After a failure.
        try:
            await chore()
            wait = seconds
        except Unavailable as error:
            log.error("%s", error)
        except Exception:
            log.exception("A background chore failed, and will be tried again.")
        await asyncio.sleep(wait)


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
        metrics = Metrics()
        dispatcher = Dispatcher(services, metrics, discord_clock, _EXTRAS)
        metrics.watch("under_way", "Interactions not yet answered", lambda: dispatcher.under_way)
        metrics.watch("searches", "Searches running or waiting", lambda: workers.waiting)
        client = Client(
            dispatcher, ROUTES, settings.shard_count, settings.shard_ids, settings.proxy()
        )
        yield App(services, client, Roster(client), Scheduler(client, HANDLERS), metrics)


def stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)  # Not loop.add_signal_handler, which Windows lacks.
