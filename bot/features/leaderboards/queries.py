"""Queries that rank players.

Building one costs more than running it on a small server, so each is built once for each `_Shape`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.games import PLAYED
from bot.store.records.games import Board, Entry
from bot.store.schema import exclusions, games, members, players, scores

MOST_SORTED = 2_000
"""Up to so many entrants, sorting them all is the quickest way to a page."""
_AnySelect = sa.Select[*tuple[Any, ...]]
# Were it bound, PostgreSQL would settle on one plan for all servers, and it suits small ones.
_SERVER = sa.bindparam("server_id", type_=sa.BigInteger, literal_execute=True)


class Tally:
    """How many players have each result on a board."""

    def __init__(self, counts: Sequence[tuple[int, int, int]]) -> None:
        """`counts` has each score, its moves and its number of players, with the best first."""
        self._results = [(-score, moves) for score, moves, _ in counts]
        self._ahead = list(accumulate((players for _, _, players in counts), initial=0))

    @property
    def entrants(self) -> int:
        return self._ahead[-1]

    def ahead_of(self, score: int, moves: int) -> int:
        """Count the players who have a better result."""
        return self._ahead[bisect_left(self._results, (-score, moves))]

    def result_at(self, offset: int) -> tuple[int, int]:
        """Return the score and moves of the row at this offset, or else of the last row."""
        negated, moves = self._results[
            bisect_right(self._ahead, min(offset, self.entrants - 1)) - 1
        ]
        return -negated, moves


class _Shape(NamedTuple):
    """What decides a query's SQL. The rest of a `Ranking` is bound to it."""

    of_streaks: bool
    in_server: bool


@dataclass(frozen=True)
class Ranking:
    """Which scores are compared. Its fields are the queries' parameters."""

    board: Board
    span: str
    server_id: int | None
    seen_since: date
    """A server's board leaves out those who haven't used the bot there since this day."""

    @property
    def shape(self) -> _Shape:
        return _Shape(self.board is Board.STREAK, self.server_id is not None)


async def tally(db: Connection, ranking: Ranking) -> Tally:
    return Tally((await db.execute(_counts(ranking.shape), vars(ranking))).all())


async def page(
    db: Connection, ranking: Ranking, tally: Tally, offset: int, limit: int
) -> list[Entry]:
    """Return some of the entries of a board that has this tally, from the best down."""
    if not tally.entrants:
        return []
    if tally.entrants <= MOST_SORTED:
        query = _sorted_page(ranking.shape)
    else:
        query = _page_by_results(ranking.shape, tally, offset, limit)
    rows = await db.execute(query, vars(ranking) | {"offset": offset, "limit": limit})
    return [Entry(*row) for row in rows]


async def entries(db: Connection, ranking: Ranking, player_ids: Collection[int]) -> list[Entry]:
    rows = await db.execute(_entries(ranking.shape), vars(ranking) | {"players": list(player_ids)})
    return [Entry(*row) for row in rows]


async def all_scores(db: Connection, ranking: Ranking) -> list[tuple[int, int]]:
    """List every player on a board with their score, from the best down."""
    rows = await db.execute(_all_in_order(ranking.shape), vars(ranking))
    return [(player_id, score) for player_id, score, _ in rows.all()]


async def last_played(
    db: Connection, player_id: int, kinds: Collection[Kind]
) -> tuple[Kind, date] | None:
    """Return the kind and day of the game, of these kinds, in which a player last acted."""
    query = sa.select(games.c.kind, games.c.day).filter_by(player_id=player_id)
    played = query.where(games.c.kind.in_(kinds), PLAYED)
    row = (await db.execute(played.order_by(games.c.touched_at.desc()).limit(1))).first()
    return None if row is None else (row.kind, row.day)


async def regulars(
    db: Connection, player_ids: Collection[int], kinds: Collection[Kind], month: date, days: int
) -> list[int]:
    """Return those of the players who acted in such a game on at least so many days of a month."""
    following = (month + timedelta(days=31)).replace(day=1)
    query = sa.select(games.c.player_id).where(
        games.c.player_id.in_(player_ids),
        games.c.kind.in_(kinds),
        (games.c.day >= month) & (games.c.day < following),
        PLAYED,
    )
    return list(await db.scalars(query.group_by(games.c.player_id).having(sa.func.count() >= days)))


@cache
def _counts(shape: _Shape) -> _AnySelect:
    entrants = _entrants(shape)
    score, moves = entrants.selected_columns.score, entrants.selected_columns.moves
    ties = _ties(moves, shape)
    counts = entrants.with_only_columns(score, moves, sa.func.count(), maintain_column_froms=True)
    return counts.group_by(score, *ties).order_by(score.desc(), *ties)


@cache
def _all_in_order(shape: _Shape) -> _AnySelect:
    return _in_order(_entrants(shape), shape)


@cache
def _entries(shape: _Shape) -> _AnySelect:
    entrants = _entrants(shape)
    theirs = entrants.selected_columns.player_id.in_(sa.bindparam("players"))
    return _named(entrants.where(theirs), shape)


@cache
def _sorted_page(shape: _Shape) -> _AnySelect:
    offset, limit = (sa.bindparam(it, type_=sa.Integer) for it in ("offset", "limit"))
    return _named(_all_in_order(shape).offset(offset).limit(limit), shape)


def _page_by_results(shape: _Shape, tally: Tally, offset: int, limit: int) -> _AnySelect:
    """Find a page between the results of its first and last rows, so that nothing is sorted."""
    (best, moves), (worst, _) = tally.result_at(offset), tally.result_at(offset + limit - 1)
    entrants = _entrants(shape, by_place=True)
    its = entrants.selected_columns
    between = entrants.where(
        its.score.between(worst, best), (its.score < best) | (its.moves >= moves)
    )
    skipped = offset - tally.ahead_of(best, moves)
    return _named(_in_order(between, shape).offset(skipped).limit(limit), shape)


@cache
def _entrants(shape: _Shape, *, by_place: bool = False) -> sa.Select[int, int, int]:
    """Select the player, score and moves of everyone on a board.

    SQLite finds a server's by going through its members or, `by_place`, down the world's board.
    """
    table: sa.Table
    if shape.of_streaks:
        table, player_id, score = players, players.c.id, players.c.streak
        moves: sa.ColumnElement[int] = sa.literal_column("0")
        listed = players.c.streak > 0
    else:
        table, player_id, score, moves = scores, scores.c.player_id, scores.c.score, scores.c.moves
        listed = (scores.c.board == sa.bindparam("board")) & (scores.c.span == sa.bindparam("span"))
    results = (score.label("score"), moves.label("moves"))
    world = sa.select(player_id.label("player_id"), *results).where(listed)
    if not shape.in_server:
        return world
    here = (members.c.server_id == _SERVER) & (members.c.seen >= sa.bindparam("seen_since"))
    excluded = sa.select(exclusions.c.player_id).where(
        exclusions.c.server_id == _SERVER, exclusions.c.player_id.is_not(None)
    )
    allowed = player_id.not_in(excluded)
    if by_place:
        return world.where(sa.exists().where(here, members.c.player_id == player_id), allowed)
    # An outer join makes SQLite start from the server's members, not from the world's scores.
    # It would turn the join into an inner one if it could tell that the last test drops nulls.
    return (
        sa.select(members.c.player_id, *results)
        .outerjoin_from(members, table, (player_id == members.c.player_id) & listed & allowed)
        .where(here, sa.func.coalesce(score, -1) >= 0)
    )


def _in_order(query: _AnySelect, shape: _Shape) -> _AnySelect:
    columns = query.selected_columns
    return query.order_by(columns.score.desc(), *_ties(columns.moves, shape), columns.player_id)


def _ties(moves: sa.ColumnElement[int], shape: _Shape) -> list[sa.ColumnElement[int]]:
    # Streaks have no moves, and ordering by a constant would keep SQLite from using their index.
    return [] if shape.of_streaks else [moves]


def _named(chosen: _AnySelect, shape: _Shape) -> _AnySelect:
    """Put entrants in order, with their nickname in a server or else a name that they allow."""
    player_id, score, moves = chosen.subquery().c
    if shape.in_server:
        here = members.c.server_id == _SERVER
        name = sa.select(members.c.name).where(members.c.player_id == player_id, here)
    else:
        name = sa.select(players.c.name).where(players.c.id == player_id, players.c.named)
    return _in_order(sa.select(player_id, name.scalar_subquery(), score, moves), shape)
