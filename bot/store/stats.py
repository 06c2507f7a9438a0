"""Sums over a player's games."""

from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.kinds import Scoring, kinds_scoring
from bot.store.conditions import unfinished
from bot.store.engines import Connection
from bot.store.records import Kind, Outcome
from bot.store.schema import IS_DAILY, IS_TODAYS_PUZZLE, games

# Actions are stored with commas between them, and the first is the deal's own.
_ACTED = sa.type_coerce(games.c.history, sa.Text).contains(",")
_CARDS_EARNED = sa.case((_ACTED, games.c.cards_up), else_=0)
_SOLVED_PUZZLE = sa.and_(IS_TODAYS_PUZZLE, games.c.outcome == Outcome.WON)


class Totals(NamedTuple):
    """Over a player's ranked games and dailies. An unplayed one has no cards up."""

    games: int
    wins: int
    cards_up: int
    best: int


async def totals(db: Connection, player_id: int) -> Totals:
    query = sa.select(
        sa.func.count(),
        sa.func.count().filter(games.c.outcome == Outcome.WON),
        sa.func.coalesce(sa.func.sum(_CARDS_EARNED), 0),
        sa.func.coalesce(sa.func.max(_CARDS_EARNED), 0),
    )
    return Totals(*(await db.execute(query.where(_counting(player_id)))).one())


async def count_finished(db: Connection, player_id: int, now: datetime) -> int:
    """Of the games that `totals` covers."""
    query = sa.select(sa.func.count()).where(_counting(player_id), ~unfinished(now))
    return (await db.execute(query)).scalar_one()


async def count_solved(db: Connection, player_id: int) -> int:
    """The days on which a player solved that day's puzzle."""
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, _SOLVED_PUZZLE)
    return (await db.execute(query)).scalar_one()


async def recent_results(db: Connection, player_id: int, limit: int) -> list[tuple[int, Kind]]:
    """The cards up in a player's latest games that count, the oldest first."""
    query = sa.select(_CARDS_EARNED.label("cards_up"), games.c.kind).where(_counting(player_id))
    rows = await db.execute(query.order_by(games.c.started_at.desc()).limit(limit))
    return [(row.cards_up, row.kind) for row in reversed(rows.all())]


async def latest_ranked_cards(db: Connection, player_id: int, limit: int) -> int:
    """The cards up in all of a player's last finished ranked games. An unplayed one has none."""
    ranked = (games.c.player_id == player_id) & games.c.kind.in_(kinds_scoring(Scoring.FORM))
    query = sa.select(_CARDS_EARNED).where(ranked, games.c.outcome.is_not(None))
    return sum(await db.scalars(query.order_by(games.c.started_at.desc()).limit(limit)))


async def days_played(db: Connection, player_id: int) -> list[date]:
    """The days, in order, on which a player acted in the daily or solved the puzzle."""
    played = sa.and_(IS_DAILY, _ACTED) | _SOLVED_PUZZLE
    query = sa.select(games.c.day).where(games.c.player_id == player_id, played)
    return sorted(set(await db.scalars(query)))


def _counting(player_id: int) -> sa.ColumnElement[bool]:
    return (games.c.player_id == player_id) & games.c.kind.in_(kinds_scoring(Scoring.POINTS))
