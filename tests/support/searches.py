"""Does each search once in a run of the tests, in one set of workers for each of its processes.

Starting workers in each test, and solving one puzzle in many, would take much of the time.
"""

import asyncio
import hashlib
import io
import multiprocessing
import os
import pickle
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from bot import workers
from bot.errors import RESTARTING, Busy
from bot.worker_process import begin_work

_AT_ONCE = 3
_LIFELINE = multiprocessing.Pipe(duplex=False)
_FOLDER = "FORTY_THIEVES_TEST_SEARCHES"
if _FOLDER not in os.environ:  # The first process makes it, and those that it starts inherit it.
    _results = tempfile.TemporaryDirectory(prefix="searches-")
    os.environ[_FOLDER] = _results.name


def searched(search, *arguments, **options):
    """Return the result of a search that a test only builds on, and that others may need too."""
    job = partial(search, *arguments, **options)
    if not (file := _file_for(job)).exists():
        _keep(file, job())
    return pickle.loads(file.read_bytes())


def _file_for(job):
    pickler = pickle.Pickler(written := io.BytesIO())
    pickler.fast = (
        True  # So that equal jobs are written alike, whichever of their parts are shared.
    )
    pickler.dump(job)
    return Path(os.environ[_FOLDER], hashlib.sha256(written.getvalue()).hexdigest())


def _keep(file, result):
    (own := file.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(result))
    own.replace(file)


@cache
def _shared_pool():
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(_AT_ONCE, context, begin_work, (_LIFELINE[0], 0))


class _SharingWorker:
    def __init__(self, niceness):
        self.jobs, self._closed = 0, False

    async def run(self, job):
        self.jobs += 1
        try:
            return await self.run_when_free(job)
        finally:
            self.jobs -= 1

    async def run_when_free(self, job):
        if self._closed:
            raise Busy(RESTARTING)
        if not (file := _file_for(job)).exists():
            _keep(file, await asyncio.wrap_future(_shared_pool().submit(job)))
        return pickle.loads(file.read_bytes())

    def close(self):
        self._closed = True


def sharing_searches():
    return patch.object(workers, "Worker", _SharingWorker)
