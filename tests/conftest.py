"""Settings for the whole suite."""

import os

import pytest
from hypothesis import settings

from tests.databases import POSTGRES_URL, empty_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there hides a check that no longer runs."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {reason}"
    return report


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"])
async def database_url(request, tmp_path):
    """An empty database. With TEST_POSTGRES_URL set, a test that uses it runs on both kinds."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'games.db'}"
    else:
        async with empty_postgres() as url:
            yield url
