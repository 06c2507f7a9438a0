"""Queries that rank players."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection
from bot.store.records import Board, Entry
from bot.store.schema import games, members, players, scores
from bot.store.schema.servers import exclusions

MOST_SORTED = 2_000
"""Up to so many entrants, sorting them all is the quickest way to a page."""
_AnySelect = sa.Select[*tuple[Any, ...]]
# Actions are stored with commas between them. A puzzle that was started over has only its tries.
_PLAYED = sa.type_coerce(games.c.history, sa.Text).contains(",") | (games.c.tries > 0)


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


class Page(NamedTuple):
    entries: list[Entry]
    entrants: int
    ahead_of_first: int
    ahead_of_own: int


async def entry(db: Connection, ranking: Ranking, player_id: int) -> Entry | None:
    every = _entrants(ranking).subquery()
    row = (await db.execute(_named(every, ranking).where(every.c.player_id == player_id))).first()
    return None if row is None else Entry(*row)


async def page(
    db: Connection, ranking: Ranking, offset: int, limit: int, own: Entry | None
) -> Page | None:
    """Return entries from the best down, or None if the board ends before the offset."""
    tally = await _tally(db, ranking)
    if not 0 <= offset < tally.entrants:
        return None
    if tally.entrants <= MOST_SORTED:
        chosen = _in_order(_entrants(ranking), ranking).offset(offset).limit(limit)
    else:
        chosen = _by_results(ranking, tally, offset, limit)
    rows = await db.execute(_in_order(_named(chosen.subquery(), ranking), ranking))
    if not (entries := [Entry(*row) for row in rows]):
        return None  # Someone left between the two queries.
    ahead_of_first = tally.ahead_of(entries[0].score, entries[0].moves)
    ahead_of_own = tally.ahead_of(own.score, own.moves) if own else 0
    return Page(entries, tally.entrants, ahead_of_first, ahead_of_own)


async def entries(db: Connection, ranking: Ranking, player_ids: Collection[int]) -> list[Entry]:
    every = _entrants(ranking).subquery()
    theirs = _named(every, ranking).where(every.c.player_id.in_(player_ids))
    return [Entry(*row) for row in await db.execute(_in_order(theirs, ranking))]


async def all_scores(db: Connection, ranking: Ranking) -> list[tuple[int, int]]:
    """List every player on a board with their score, from the best down."""
    rows = await db.execute(_in_order(_entrants(ranking), ranking))
    return [(player_id, score) for player_id, score, _ in rows.all()]


async def count_scoring(db: Connection, ranking: Ranking, score: int) -> int:
    """Count the players who have at least this score."""
    return (await _tally(db, ranking)).ahead_of(score - 1, 0)


async def last_played(
    db: Connection, player_id: int, kinds: Collection[Kind]
) -> tuple[Kind, date] | None:
    """Return the kind and day of the game, of these kinds, in which a player last acted."""
    query = sa.select(games.c.kind, games.c.day).filter_by(player_id=player_id)
    played = query.where(games.c.kind.in_(kinds), _PLAYED)
    row = (await db.execute(played.order_by(games.c.touched_at.desc()).limit(1))).first()
    return None if row is None else (row.kind, row.day)


async def days_played(
    db: Connection, player_ids: Collection[int], kinds: Collection[Kind], first: date, last: date
) -> dict[int, int]:
    """Count the days, from `first` to `last`, on which each player acted in such a game."""
    query = sa.select(games.c.player_id, sa.func.count()).where(
        games.c.player_id.in_(player_ids),
        games.c.kind.in_(kinds),
        games.c.day.between(first, last),
        _PLAYED,
    )
    return dict((await db.execute(query.group_by(games.c.player_id))).all())


async def _tally(db: Connection, ranking: Ranking) -> Tally:
    entrants = _entrants(ranking)
    score, moves = entrants.selected_columns.score, entrants.selected_columns.moves
    ties = _ties(moves, ranking)
    counts = entrants.with_only_columns(score, moves, sa.func.count(), maintain_column_froms=True)
    rows = await db.execute(counts.group_by(score, *ties).order_by(score.desc(), *ties))
    return Tally(rows.all())


def _by_results(ranking: Ranking, tally: Tally, offset: int, limit: int) -> _AnySelect:
    """Find a page between the results of its first and last rows, so that nothing is sorted."""
    (best, moves), (worst, _) = tally.result_at(offset), tally.result_at(offset + limit - 1)
    entrants = _entrants(ranking, by_place=True)
    its = entrants.selected_columns
    between = entrants.where(
        its.score.between(worst, best), (its.score < best) | (its.moves >= moves)
    )
    return _in_order(between, ranking).offset(offset - tally.ahead_of(best, moves)).limit(limit)


def _entrants(ranking: Ranking, *, by_place: bool = False) -> sa.Select[int, int, int]:
    """Select the player, score and moves of everyone on a board.

    SQLite finds a server's by going through its members or, `by_place`, down the world's board.
    """
    table: sa.Table
    if ranking.board is Board.STREAK:
        table, player_id, score = players, players.c.id, players.c.streak
        moves: sa.ColumnElement[int] = sa.literal_column("0")
        listed = players.c.streak_day >= ranking.streak_since
    else:
        table, player_id, score, moves = scores, scores.c.player_id, scores.c.score, scores.c.moves
        listed = (scores.c.board == ranking.board) & (scores.c.span == ranking.span)
    results = (score.label("score"), moves.label("moves"))
    world = sa.select(player_id.label("player_id"), *results).where(listed)
    if ranking.server_id is None:
        return world
    # Were it bound, PostgreSQL would settle on one plan for all servers, and it suits small ones.
    server_id = sa.literal(ranking.server_id, literal_execute=True)
    here = (members.c.server_id == server_id) & (members.c.seen >= ranking.seen_since)
    excluded = sa.select(exclusions.c.player_id).where(
        exclusions.c.server_id == server_id, exclusions.c.player_id.is_not(None)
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


def _in_order(query: _AnySelect, ranking: Ranking) -> _AnySelect:
    columns = query.selected_columns
    return query.order_by(columns.score.desc(), *_ties(columns.moves, ranking), columns.player_id)


def _ties(moves: sa.ColumnElement[int], ranking: Ranking) -> list[sa.ColumnElement[int]]:
    # Streaks have no moves, and ordering by a constant would keep SQLite from using their index.
    return [] if ranking.board is Board.STREAK else [moves]


def _named(entrants: sa.FromClause, ranking: Ranking) -> _AnySelect:
    """Add each entrant's name: their nickname in a server, or else a name that they allow."""
    player_id = entrants.c.player_id
    if ranking.server_id is None:
        name = sa.select(players.c.name).where(players.c.id == player_id, players.c.named)
    else:
        here = members.c.server_id == ranking.server_id
        name = sa.select(members.c.name).where(members.c.player_id == player_id, here)
    return sa.select(player_id, name.scalar_subquery(), entrants.c.score, entrants.c.moves)
