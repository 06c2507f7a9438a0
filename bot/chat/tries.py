"""Notices when discord.py silently repeats a request that Discord may already have carried out.

After a server error or a lost connection it repeats a request, and raises only the last try's
error. That can be a plain refusal, though the first try's message is already in the channel.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus
from types import SimpleNamespace

import aiohttp

from bot.chat.failures import Failure, failure_of
from bot.chat.pacing import extend_deadline, restore_deadline


@dataclass
class Tries:
    unanswered: int = 0
    """Those that may have left, and have had neither a whole success nor a whole refusal."""

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Count the tries of the requests that this task makes in the block."""
        token = _counter.set(self)
        try:
            yield
        finally:
            _counter.reset(token)

    def failure_of(self, error: Exception) -> Failure:
        return Failure.UNSURE if self.unanswered else failure_of(error)


_counter: ContextVar[Tries] = ContextVar("tries")


def trace() -> aiohttp.TraceConfig:
    """Return the `http_trace` with which a client's tries are counted and timed."""
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_on_start)
    config.on_request_headers_sent.append(_on_sending)
    config.on_request_end.append(_on_status)
    config.on_response_chunk_received.append(_on_body)
    return config


async def _on_start(*_: object) -> None:
    restore_deadline()


async def _on_sending(_: object, attempt: SimpleNamespace, __: object) -> None:
    attempt.tries = _counter.get(Tries())
    attempt.tries.unanswered += 1


async def _on_status(
    _: object, attempt: SimpleNamespace, end: aiohttp.TraceRequestEndParams
) -> None:
    attempt.status = end.response.status


async def _on_body(_: object, attempt: SimpleNamespace, __: object) -> None:
    if attempt.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        attempt.tries.unanswered -= 1
    if attempt.status == HTTPStatus.TOO_MANY_REQUESTS:
        extend_deadline()
