"""Settings for the whole suite."""

import pytest
from hypothesis import settings

from tests.databases import POSTGRES_URL, empty_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"])
async def database_url(request, tmp_path):
    """An empty database. With TEST_POSTGRES_URL set, a test that uses it runs on both kinds."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'games.db'}"
    else:
        async with empty_postgres() as url:
            yield url
