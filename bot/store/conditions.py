"""Parts that several queries on games share."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.schema import games, players

IS_LESSON = games.c.kind.in_([kind for kind in Kind if kind.rules.mistake])


def unfinished(now: datetime) -> sa.ColumnElement[bool]:
    return games.c.outcome.is_(None) & (games.c.closes_at.is_(None) | (games.c.closes_at > now))


def table_of(player_id: int) -> sa.ScalarSelect[str]:
    return sa.select(players.c.table_id).where(players.c.id == player_id).scalar_subquery()


def unfinished_then_newest(now: datetime) -> tuple[sa.ColumnElement[Any], ...]:
    return unfinished(now).desc(), games.c.started_at.desc(), games.c.id


def in_hand(player_id: int) -> sa.ColumnElement[bool]:
    """The game of a player's newest table, and those that they have played in since."""
    sent = sa.select(players.c.tables_sent).where(players.c.id == player_id).scalar_subquery()
    newest = games.c.id.is_not_distinct_from(table_of(player_id))
    return newest | games.c.moved_after.is_not_distinct_from(sent)
