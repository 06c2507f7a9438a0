"""What the bot counts about itself, and the small web server that shows it to a host."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.errors import SettingsError

_ANSWER_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10, 30)

HealthCheck = Callable[[], Awaitable[str | None]]
"""Returns what is wrong, or None."""


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.interactions = self._counter("interactions", "Interactions, by result", "result")
        self.deferred = self._counter("deferred", "Interactions too slow for a single request")
        self.answer_seconds = Histogram(
            "forty_thieves_answer_seconds",
            "Time from an interaction's arrival to its answer",
            buckets=_ANSWER_BUCKETS,
            registry=self.registry,
        )

    def watch(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"forty_thieves_{name}", meaning, registry=self.registry).set_function(read)

    @asynccontextmanager
    async def served(self, host: str, port: int, check: HealthCheck) -> AsyncIterator[None]:
        """Serve `/metrics` and `/healthz` while the block runs."""

        async def healthz(_: web.Request) -> web.Response:
            problem = await check()
            return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

        site = web.Application()
        site.router.add_get("/healthz", healthz)
        site.router.add_get("/metrics", make_aiohttp_handler(self.registry))
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"METRICS_PORT: can't listen on {host}:{port}: {error.strerror}."
            ) from None
        try:
            yield
        finally:
            await runner.cleanup()

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"forty_thieves_{name}", meaning, labels, registry=self.registry)
