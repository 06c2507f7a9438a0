"""Reads what it can of a database that is about to be replaced, which may well be damaged."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from bot.store import files, schema
from bot.store.records.games import Game
from bot.store.schema import (
    announcements,
    challenges,
    champion_roles,
    exclusions,
    posts,
    role_holders,
    servers,
    shared_tables,
)

Row = dict[str, Any]

_UNREADABLE = (exc.SQLAlchemyError, LookupError, TypeError, ValueError)
_OF_A_DAY = sa.or_(schema.IS_DAILY, schema.IS_TODAYS_PUZZLE)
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
    days_games: list[Game] = field(default_factory=list)
    """The attempts at each day's game and puzzle that were played after the backup."""

    def secret(self, name: str) -> str | None:
        return next((it["value"] for it in self.rows[schema.secrets] if it["name"] == name), None)


def salvage(file: Path, since: datetime) -> Salvage:
    """The file may be of any format, damaged anywhere, or missing. `since` is the backup's end."""
    found = Salvage()
    if not file.is_file():
        return found
    with suppress(*_UNREADABLE), files.read_only(file, ignore_log=files.has_stray_log(file)) as db:
        db.exec_driver_sql("PRAGMA writable_schema = ON")  # SQLite then reads a file cut short.
        if not sa.inspect(db).has_table(schema.dailies.name):
            return found  # It is another program's.
        for table, rows in found.rows.items():
            with suppress(*_UNREADABLE):
                for row in db.execute(_select(db, table, _WANTED[table])).mappings():
                    rows.append(dict(row))
                if db.exec_driver_sql(f"PRAGMA integrity_check({table.name})").scalar() == "ok":
                    found.whole.add(table)
        later = _select(db, schema.games).where(_OF_A_DAY, schema.games.c.touched_at > since)
        for row in db.execute(later).mappings():
            found.days_games.append(Game(**row))
    return found


def _select(
    db: sa.Connection, table: sa.Table, columns: tuple[str, ...] | None = None
) -> sa.Select[Any]:
    """The newest rows come first, since they matter most and reading stops at the first damage."""
    stored = {column["name"] for column in sa.inspect(db).get_columns(table.name)}
    query = sa.select(*(table.c[it] for it in columns or table.c.keys() if it in stored))
    if table.dialect_options["sqlite"]["with_rowid"]:
        query = query.order_by(sa.text("rowid DESC"))
    return query
