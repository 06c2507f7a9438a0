"""One set of worker processes for all the tests that a process runs, which does each search once.

Starting workers in each test, and solving one puzzle in many, would take much of the time.
"""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from unittest.mock import patch

from bot import workers

_AT_ONCE = 3
_RESULTS = {}
_LIFELINE = multiprocessing.Pipe(duplex=False)


@cache
def _shared_pool():
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(_AT_ONCE, context, workers._begin_work, (_LIFELINE[0], 0))


class _SharingWorker(workers._Worker):
    def _start(self):
        return _shared_pool()

    async def _attempt(self, job):
        if (key := pickle.dumps(job)) not in _RESULTS or self._closed:
            _RESULTS[key] = pickle.dumps(await super()._attempt(job))
        return pickle.loads(_RESULTS[key])


def sharing_searches():
    return patch.object(workers, "_Worker", _SharingWorker)
