"""The bot as a process of its own, aimed at the stand-in."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil

from tests.standin.players import PATIENCE_SECONDS
from tests.standin.records import sqlite_url
from tests.standin.server import TOKEN

RUN = (str(Path(sys.executable).with_name("forty-thieves")), "run")
REDIRECT = Path(__file__).with_name("redirect")
_REPOSITORY = Path(__file__).parents[2]
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR")
"""Not the whole environment, which may hold a developer's real token and database."""


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110 - what another process does sets no event here
            await asyncio.sleep(0.01)


async def eventually(ask, expected):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while await ask() != expected:  # noqa: ASYNC110 - as above
            await asyncio.sleep(0.05)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Bot:
    def __init__(self, discord, child, database_url):
        self.database_url = database_url
        self.process = psutil.Process(child.pid)
        self.log = ""
        self._discord, self._child = discord, child
        self._reading = asyncio.create_task(self._read_log())

    async def connected(self, shard=0):
        gateway = self._discord.gateway
        await until(lambda: gateway.connected(shard) or self._reading.done())
        assert gateway.connected(shard), self.log

    async def logged(self, words):
        await until(lambda: words in self.log)

    async def exit_code(self):
        """Waits for its workers too, since they hold its log open."""
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE_SECONDS)
        return await self._child.wait()

    async def kill(self):
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        await self.exit_code()

    def workers(self):
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if "--multiprocessing-fork" in child.cmdline() else []
        return found

    @contextmanager
    def workers_frozen(self):
        """Make a search last as long as the block does."""
        workers = self.workers()
        for worker in workers:
            worker.suspend()
        try:
            yield
        finally:
            for worker in workers:
                worker.resume()

    async def _read_log(self):
        async for line in self._child.stdout:
            self.log += line.decode()


def require_redirectable(command):
    """Under -E, -I or -S, as in pipx's launchers, Python skips the redirect and aims at Discord."""
    with Path(command[0]).open("rb") as program:
        start = program.read(500)
    launcher = start.decode(errors="replace") if start.startswith(b"#!") else ""
    if re.search(r"\s-[a-zA-Z]*[EIS]", " ".join([launcher, *map(str, command)])):
        raise RuntimeError(f"{command[0]} would skip the redirect to the stand-in.")


def environment(discord, command, **settings):
    """The environment in which a command reaches the stand-in, and nothing else."""
    require_redirectable(command)
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    aimed = {
        "PYTHONPATH": os.pathsep.join(map(str, (REDIRECT, _REPOSITORY))),
        "DISCORD_STANDIN_URL": discord.url,
        "DISCORD_TOKEN": TOKEN,
    }
    return inherited | aimed | {name.upper(): str(value) for name, value in settings.items()}


@asynccontextmanager
async def started(discord, folder, command=RUN, **settings):
    """A bot that has been started in `folder`, and is killed when the block ends."""
    child = await asyncio.create_subprocess_exec(
        *command,
        cwd=folder,
        env=environment(discord, command, **settings),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    bot = Bot(discord, child, settings.get("database_url", sqlite_url(folder)))
    try:
        yield bot
    finally:
        await bot.kill()


@asynccontextmanager
async def running(discord, folder, command=RUN, **settings):
    """A bot that has connected."""
    async with started(discord, folder, command, **settings) as bot:
        await bot.connected()
        yield bot
    await until(lambda: not discord.gateway.connected())
