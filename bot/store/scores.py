"""Queries on the leaderboards."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.store.engines import Connection, insert
from bot.store.records import Board
from bot.store.schema import credited_openings, members, players, scores

_AnySelect = sa.Select[*tuple[Any, ...]]
_Number = sa.ColumnElement[int] | int

# Both databases take the same words, and as text it needs no compiling when a tap scores.
_ADD = sa.text(
    "INSERT INTO scores (player_id, board, span, score, moves)"
    " VALUES (:player_id, :board, :span, :score, :moves)"
    " ON CONFLICT (board, span, player_id)"
    " DO UPDATE SET score = scores.score + excluded.score, moves = excluded.moves"
)


class Credit(NamedTuple):
    """Something to add to a player's score on one board for one span of days."""

    board: Board
    span: str
    score: int
    moves: int = 0
    """What orders equal scores, fewest first. It replaces the number that was there."""


@dataclass(frozen=True)
class Ranking:
    """Which scores are compared."""

    board: Board
    span: str
    server_id: int | None
    seen_since: date
    """A server's board leaves out those who haven't used the bot there since this day."""
    streak_since: date
    """A streak that stopped before this day is broken."""


class Entry(NamedTuple):
    player_id: int
    name: str | None
    """None where the player keeps their name off global boards."""
    score: int
    moves: int


class Page(NamedTuple):
    entries: list[Entry]
    entrants: int
    ahead_of_first: int
    ahead_of_own: int


async def add(db: Connection, player_id: int, credits: Sequence[Credit]) -> None:
    if credits:
        await db.execute(_ADD, [{"player_id": player_id, **each._asdict()} for each in credits])


async def put(db: Connection, player_id: int, credit: Credit) -> None:
    """Set a score in place of the one that was there."""
    row = credit._asdict()
    upsert = insert(db, scores).on_conflict_do_update(index_elements=scores.primary_key, set_=row)
    await db.execute(upsert, row | {"player_id": player_id})


async def opening_credited(db: Connection, game_id: str) -> bool:
    """Whether the deal's own safe cards earned their points before the player acted."""
    query = credited_openings.select().where(credited_openings.c.game_id == game_id)
    return await db.scalar(query) is not None


async def of_player(db: Connection, player_id: int, span: str) -> dict[Board, int]:
    """A player's score on each board, which is 0 where they have none."""
    query = sa.select(scores.c.board, scores.c.score).where(scores.c.player_id == player_id)
    rows = await db.execute(query.where(scores.c.board.in_(Board), scores.c.span == span))
    return dict.fromkeys(Board, 0) | {row.board: row.score for row in rows}


async def entry(db: Connection, ranking: Ranking, player_id: int) -> Entry | None:
    every = _entrants(ranking).subquery()
    row = (await db.execute(_named(every, ranking).where(every.c.player_id == player_id))).first()
    return None if row is None else Entry(*row)


async def page(
    db: Connection, ranking: Ranking, offset: int, limit: int, own: Entry | None
) -> Page | None:
    """Entries from the best down, or None if there are none so far down."""
    # A server's entrants take a join, so a CTE finds them once. The world's are an index already.
    entrants = _entrants(ranking)
    every = entrants.subquery() if ranking.server_id is None else entrants.cte()
    chosen = _in_order(sa.select(every), ranking).offset(offset).limit(limit).cte()
    first = _in_order(sa.select(chosen), ranking).limit(1).subquery()
    counts = sa.select(
        sa.func.count().label("entrants"),
        _ahead_of(first.c.score, first.c.moves, every).label("ahead_of_first"),
        (_ahead_of(own.score, own.moves, every) if own else sa.literal(0)).label("ahead_of_own"),
    )
    counted = counts.join_from(first, every, sa.true()).subquery()
    query = _named(chosen, ranking).add_columns(counted).join_from(counted, chosen, sa.true())
    rows = (await db.execute(_in_order(query, ranking))).all()
    return Page([Entry(*row[:4]) for row in rows], *rows[0][4:]) if rows else None


def _entrants(ranking: Ranking) -> sa.Select[int, int, int]:
    """The player, score and moves of everyone on a board."""
    table: sa.Table
    if ranking.board is Board.STREAK:
        table, player_id, score = players, players.c.id, players.c.streak
        moves: sa.ColumnElement[int] = sa.literal_column("0")
        listed = players.c.streak_day >= ranking.streak_since
    else:
        table, player_id, score, moves = scores, scores.c.player_id, scores.c.score, scores.c.moves
        listed = (scores.c.board == ranking.board) & (scores.c.span == ranking.span)
    results = (score.label("score"), moves.label("moves"))
    if ranking.server_id is None:
        return sa.select(player_id.label("player_id"), *results).where(listed)
    # An outer join makes SQLite start from the server's members, not from the world's scores.
    # It would turn the join into an inner one if it could tell that the last test drops nulls.
    return (
        sa.select(members.c.player_id, *results)
        .outerjoin(table, (player_id == members.c.player_id) & listed)
        .where(members.c.server_id == ranking.server_id, members.c.seen >= ranking.seen_since)
        .where(sa.func.coalesce(score, -1) >= 0)
    )


def _in_order(query: _AnySelect, ranking: Ranking) -> _AnySelect:
    columns = query.selected_columns
    # Streaks have no moves, and ordering by a constant would keep SQLite from using their index.
    ties = () if ranking.board is Board.STREAK else (columns.moves,)
    return query.order_by(columns.score.desc(), *ties, columns.player_id)


def _ahead_of(score: _Number, moves: _Number, every: sa.FromClause) -> sa.ColumnElement[int]:
    better = (every.c.score > score) | (every.c.score == score) & (every.c.moves < moves)
    return sa.func.count().filter(better)


def _named(entrants: sa.FromClause, ranking: Ranking) -> _AnySelect:
    """Entrants with their names: a nickname in a server, and otherwise a name if they allow it."""
    player_id = entrants.c.player_id
    if ranking.server_id is None:
        name = sa.select(players.c.name).where(players.c.id == player_id, players.c.named)
    else:
        here = members.c.server_id == ranking.server_id
        name = sa.select(members.c.name).where(members.c.player_id == player_id, here)
    return sa.select(player_id, name.scalar_subquery(), entrants.c.score, entrants.c.moves)
