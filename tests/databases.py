"""Throwaway databases on the PostgreSQL server that TEST_POSTGRES_URL names, if it names one."""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
import sqlalchemy as sa

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def empty_postgres():
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    name = f"test_{secrets.token_hex(6)}"
    server = await asyncpg.connect(POSTGRES_URL)
    try:
        await server.execute(f"CREATE DATABASE {name}")
        yield sa.make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await server.close()
