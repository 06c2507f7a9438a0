"""Settings for the whole suite."""

import gc
import os
import shutil
from contextlib import aclosing, nullcontext

import pytest
import pytest_asyncio
import sqlalchemy as sa
from hypothesis import settings

from bot.store.database import Database
from bot.store.upgrade import upgrade
from tests.databases import POSTGRES_URL, empty_postgres

_ENGINES = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # Seldom, as a full collection looks through every imported module.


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
async def _templates(tmp_path_factory):
    """A SQLite file, and the name of a PostgreSQL database, that are migrated once for all."""
    file = tmp_path_factory.mktemp("template") / "games.db"
    async with empty_postgres() if POSTGRES_URL else nullcontext() as postgres_url:
        for url in filter(None, [f"sqlite:///{file}", postgres_url]):
            async with aclosing(Database(url)) as database:
                await upgrade(database)
        yield file, postgres_url and sa.make_url(postgres_url).database


@pytest.fixture(params=_ENGINES)
async def migrated_url(request, tmp_path, _templates):
    """The same with the bot's tables, for a test that is not about making them."""
    file, template = _templates
    if request.param == "sqlite":
        yield f"sqlite:///{shutil.copy(file, tmp_path)}"
    else:
        async with empty_postgres(template) as url:
            yield url
