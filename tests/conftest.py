"""Settings for the whole suite."""

import gc
import os
from contextlib import nullcontext

import pytest
import pytest_asyncio
import sqlalchemy as sa
from hypothesis import settings

import tests.support.searches  # noqa: F401  (before the processes that share its folder start)
from tests.support.databases import POSTGRES_URL, empty_postgres, migrate, migrated_sqlite

_ENGINES = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)


class _CompiledOnce(dict):
    """Compiled statements by the kind of database, as each test has an engine of its own."""

    def get(self, key):
        return super().get(self._for_any_engine(key))

    def __setitem__(self, key, statement):
        super().__setitem__(self._for_any_engine(key), statement)

    @staticmethod
    def _for_any_engine(key):
        return tuple(type(it) if isinstance(it, sa.Dialect) else it for it in key)


_COMPILED = _CompiledOnce()


@sa.event.listens_for(sa.Engine, "engine_connect")
def _compile_once(connection):
    connection.execution_options(compiled_cache=_COMPILED)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would look through every imported module.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there hides a check that no longer runs."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {reason}"
    return report


@pytest.fixture(params=_ENGINES)
async def database_url(request, tmp_path):
    """An empty database. With TEST_POSTGRES_URL set, a test that uses it runs on both kinds."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'games.db'}"
    else:
        async with empty_postgres() as url:
            yield url


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _postgres_template():
    """The name of a PostgreSQL database that is migrated once for all."""
    async with empty_postgres() if POSTGRES_URL else nullcontext() as url:
        if url:
            await migrate(url)
        yield url and sa.make_url(url).database


@pytest.fixture(params=_ENGINES)
async def migrated_url(request, tmp_path, _postgres_template):
    """The same with the bot's tables, for a test that is not about making them."""
    if request.param == "sqlite":
        yield await migrated_sqlite(tmp_path / "games.db")
    else:
        async with empty_postgres(_postgres_template) as url:
            yield url
