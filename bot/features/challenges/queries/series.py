"""Queries on a series: a challenge, its rematch, the rematch of that, and so on."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.features.challenges.queries import NAME, ids_involving, rank, with_nicknames
from bot.store.engines import Connection, lock_rows
from bot.store.records.challenges import Challenge, Wins
from bot.store.schema import IS_CHALLENGE, challenge_results, challenges, games, players


async def lock_with_rematch(db: Connection, challenge_id: str) -> None:
    """Lock a challenge and its rematch. Challenges are always locked in the order of their ids."""
    either = (challenges.c.id == challenge_id) | (challenges.c.rematch_of == challenge_id)
    query = sa.select(challenges.c.id).where(either).order_by(challenges.c.id)
    await lock_rows(db, query.with_for_update(), {})


async def lock_naming(db: Connection, player_id: int) -> list[Challenge]:
    """Lock a player's challenges, and the later rounds, whose tallies may name the player too."""
    ids = sa.select(_onwards(challenges.c.id.in_(ids_involving(player_id))).c.id)
    query = challenges.select().where(challenges.c.id.in_(ids)).order_by(challenges.c.id)
    return [Challenge(**row) for row in (await db.execute(query.with_for_update())).mappings()]


async def newest_after(db: Connection, challenge_id: str) -> Challenge | None:
    """Find the newest round of a series, unless this challenge is it."""
    later = _onwards(challenges.c.rematch_of == challenge_id)
    replayed = sa.select(later.c.rematch_of).correlate(None)
    newest = sa.select(later.c.id).where(later.c.id.not_in(replayed))
    rows = await db.execute(challenges.select().where(challenges.c.id.in_(newest)))
    return next((Challenge(**row) for row in rows.mappings()), None)


async def round_number(db: Connection, challenge: Challenge) -> int:
    if challenge.rematch_of is None:
        return 1
    query = sa.select(sa.func.count()).select_from(_so_far(challenge.id))
    return (await db.execute(query)).scalar_one()


async def tally(db: Connection, challenge: Challenge, now: datetime, limit: int) -> list[Wins]:
    """Count each player's wins in the closed rounds up to this one. The leaders come first."""
    result, round_id = rank(challenge_results), games.c.challenge_id
    placed = (
        sa.select(
            games.c.player_id,
            games.c.started_at,
            sa.func.rank().over(partition_by=round_id, order_by=result).label("place"),
            sa.func.count().over(partition_by=[round_id, *result]).label("level"),
            sa.func.count().over(partition_by=round_id).label("entrants"),
        )
        .select_from(games.outerjoin(challenge_results))
        .where(IS_CHALLENGE, round_id.in_(sa.select(_so_far(challenge.id).c.id)))
        .where(games.c.closes_at <= now)
        .subquery()
    )
    won = (placed.c.place == 1) & (placed.c.level == 1) & (placed.c.entrants > 1)
    wins = sa.func.count().filter(won)
    named = with_nicknames(
        placed.join(players, players.c.id == placed.c.player_id), challenge.server_id
    )
    query = sa.select(NAME, wins).select_from(named).group_by(players.c.id, NAME)
    query = query.order_by(wins.desc(), sa.func.min(placed.c.started_at), players.c.id)
    return [Wins(*row) for row in await db.execute(query.limit(limit))]


def _so_far(challenge_id: str) -> sa.CTE:
    """Select a challenge and the rounds before it."""
    rounds = _links().filter_by(id=challenge_id).cte(recursive=True)
    return rounds.union(_links().join(rounds, rounds.c.rematch_of == challenges.c.id))


def _onwards(first: sa.ColumnElement[bool]) -> sa.CTE:
    """Select some challenges and the rounds after them."""
    rounds = _links().where(first).cte(recursive=True)
    return rounds.union(_links().join(rounds, rounds.c.id == challenges.c.rematch_of))


def _links() -> sa.Select[Any]:
    return sa.select(challenges.c.id, challenges.c.rematch_of)
