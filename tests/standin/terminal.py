"""`run` at a real pseudo-terminal, with a host who types."""

import asyncio
import os
import pty
from contextlib import asynccontextmanager, suppress

from tests.standin.players import PATIENCE_SECONDS
from tests.standin.processes import RUN, environment, until

CTRL_C, CTRL_D = "\x03", "\x04"
_OWNING_THE_TERMINAL = ("setsid", "--ctty", "env", "--default-signal=INT")
"""Tests that are run in the background would otherwise pass on that Ctrl+C is ignored."""
_BOUND_BY_PERMISSIONS = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
"""Root could otherwise write in a read-only folder."""


class Terminal:
    def __init__(self, keyboard, child):
        self._keyboard, self._child = keyboard, child
        self._written, self._answered = b"", 0

    @property
    def screen(self):
        with suppress(OSError):  # When there is no more.
            while written := os.read(self._keyboard, 2**16):
                self._written += written
        return self._written.decode().replace("\r\n", "\n")

    async def shows(self, words):
        """Wait for words that came after the last answer."""
        child = self._child
        await until(lambda: child.returncode is not None or words in self.screen[self._answered :])
        assert words in self.screen[self._answered :], self.screen

    async def answer(self, question, keys):
        await self.shows(question)
        self._answered = len(self.screen)
        os.write(self._keyboard, keys.encode())

    async def exit_code(self):
        return await asyncio.wait_for(self._child.wait(), PATIENCE_SECONDS)


@asynccontextmanager
async def at_terminal(discord, folder, command=RUN, **settings):
    """A `run` with no token in its environment. It is killed when the block ends."""
    keyboard, device = pty.openpty()
    os.set_blocking(keyboard, False)
    child = await asyncio.create_subprocess_exec(
        *_OWNING_THE_TERMINAL,
        *_BOUND_BY_PERMISSIONS,
        *command,
        cwd=folder,
        env=environment(discord, command, **{"discord_token": ""} | settings),
        stdin=device,
        stdout=device,
        stderr=device,
    )
    try:
        yield Terminal(keyboard, child)
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        os.close(keyboard)
        os.close(device)
