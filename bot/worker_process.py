"""How a worker process begins. It imports little, since every worker loads it."""

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection


def begin_work(lifeline: Connection, niceness: int) -> None:
    """Yield the CPU to the bot, leave Ctrl+C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with, args=(lifeline,), daemon=True).start()


def _exit_with(lifeline: Connection) -> None:
    """Nothing is ever sent on the lifeline. It closes when the bot stops, even by `kill -9`."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
