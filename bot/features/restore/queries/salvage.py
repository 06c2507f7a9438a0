"""Reads what it can of a database that is about to be replaced, which may well be damaged."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import files, schema
from bot.store.schema.challenges import challenges
from bot.store.schema.servers import (
    announcements,
    champion_roles,
    exclusions,
    posts,
    role_holders,
    servers,
)
from bot.store.schema.shared import shared_tables

Row = dict[str, Any]

_UNREADABLE = (exc.SQLAlchemyError, LookupError, TypeError, ValueError)
_GAME = ("id", "player_id", "kind", "day", "revision", "touched_at", "closes_at", "challenge_id")
_CHALLENGE = ("id", "rival_id", "number", "par", "closes_at", "ending", "to_announce", "reply_id")
_WANTED: dict[sa.Table, tuple[str, ...] | None] = {
    schema.players: ("id",),
    schema.games: _GAME,
    challenges: _CHALLENGE,
    schema.secrets: None,
    schema.days: None,
    schema.dailies: None,
    schema.puzzles: None,
    schema.spent_attempts: None,
    servers: None,
    announcements: None,
    posts: None,
    exclusions: None,
    champion_roles: None,
    role_holders: None,
    shared_tables: ("game_id", "message_id"),
}
"""The columns to read of each table, or None for all."""


@dataclass
class Salvage:
    rows: dict[sa.Table, list[Row]] = field(default_factory=lambda: {it: [] for it in _WANTED})
    whole: set[sa.Table] = field(default_factory=set)
    """The tables of which every row was read. Only there does a missing row mean anything."""

    def secret(self, name: str) -> str | None:
        return next((it["value"] for it in self.rows[schema.secrets] if it["name"] == name), None)


def salvage(file: Path) -> Salvage:
    """The file may be of any format, damaged anywhere, or missing."""
    found = Salvage()
    if not file.is_file():
        return found
    with suppress(*_UNREADABLE), files.read_only(file, ignore_log=files.has_stray_log(file)) as db:
        db.exec_driver_sql("PRAGMA writable_schema = ON")  # SQLite then reads a file cut short.
        if not sa.inspect(db).has_table(schema.dailies.name):
            return found  # It is another program's.
        for table, rows in found.rows.items():
            with suppress(*_UNREADABLE):
                _read(db, table, rows)
                if db.exec_driver_sql(f"PRAGMA integrity_check({table.name})").scalar() == "ok":
                    found.whole.add(table)
    return found


def _read(db: sa.Connection, table: sa.Table, rows: list[Row]) -> None:
    """Add rows until one can't be read. The newest come first, since they matter most."""
    stored = {column["name"] for column in sa.inspect(db).get_columns(table.name)}
    query = sa.select(*(table.c[it] for it in _WANTED[table] or table.c.keys() if it in stored))
    if table.dialect_options["sqlite"]["with_rowid"]:
        query = query.order_by(sa.text("rowid DESC"))
    for row in db.execute(query).mappings():
        rows.append(dict(row))
