"""One set of worker processes for all the tests that a process runs, which does each search once.

Starting workers in each test, and solving one puzzle in many, would take much of the time.
"""

import asyncio
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from unittest.mock import patch

from bot import workers
from bot.errors import RESTARTING, Busy
from bot.worker_process import begin_work

_AT_ONCE = 3
_RESULTS = {}
_LIFELINE = multiprocessing.Pipe(duplex=False)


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
        if (key := pickle.dumps(job)) not in _RESULTS:
            _RESULTS[key] = pickle.dumps(await asyncio.wrap_future(_shared_pool().submit(job)))
        return pickle.loads(_RESULTS[key])

    def close(self):
        self._closed = True


def sharing_searches():
    return patch.object(workers, "Worker", _SharingWorker)
