"""Throwaway databases: SQLite files, and those of any server that TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
import shutil
import socket
import tempfile
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import asyncpg
import pytest
import sqlalchemy as sa

from bot.store.database import Database
from bot.store.upgrade import upgrade

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
_migrated = {}


async def migrated_sqlite(file):
    """Make or upgrade a database, and return its URL. All but the first of a kind are copies."""
    url, before = f"sqlite:///{file}", file.read_bytes() if file.exists() else b""
    if before not in _migrated:
        await migrate(url)
        _migrated[before] = file.read_bytes()
    file.write_bytes(_migrated[before])
    return url


async def migrate(url):
    async with aclosing(Database(url)) as database:
        await upgrade(database)


@asynccontextmanager
async def empty_postgres(template="template1"):
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    name = f"test_{secrets.token_hex(6)}"
    server = await asyncpg.connect(POSTGRES_URL)
    try:
        await server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield sa.make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await server.close()


@asynccontextmanager
async def pgbouncer(url):
    """The same database through a PgBouncer that shares three sessions among all its clients."""
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = sa.make_url(url)
    with tempfile.TemporaryDirectory() as folder:
        command = [PGBOUNCER, _configure_pgbouncer(Path(folder), server, port)]
        user = "nobody" if os.getuid() == 0 else None  # It refuses to run as root.
        process = await asyncio.create_subprocess_exec(
            *command, user=user, stderr=asyncio.subprocess.PIPE
        )
        try:
            while b"process up" not in (line := await process.stderr.readline()):
                assert line, "PgBouncer did not start"
            pooled = server.set(host="127.0.0.1", port=port, query={"pgbouncer": "true"})
            yield pooled.render_as_string(hide_password=False)
        finally:
            process.kill()
            await process.communicate()


def _configure_pgbouncer(folder, server, port):
    password = f"password={server.password}" if server.password else ""
    file = folder / "pgbouncer.ini"
    file.write_text(f"""
[databases]
* = host={server.host} port={server.port or 5432} user={server.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
""")
    folder.chmod(0o755)
    file.chmod(0o644)
    return file
