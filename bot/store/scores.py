"""Queries that add to a player's scores."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.engines import Connection, upsert
from bot.store.records.games import Board
from bot.store.schema import credited_openings, scores

HINTED = 1_000_000
"""It is added to the moves of a solve with hints, which then ranks after every solve without."""

# As text, because both databases take the same words.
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


async def add(db: Connection, player_id: int, credits: Sequence[Credit]) -> None:
    if credits:
        await db.execute(_ADD, [{"player_id": player_id, **each._asdict()} for each in credits])


async def put(db: Connection, player_id: int, credit: Credit) -> None:
    """Set a score in place of the one that was there."""
    key = {"board": credit.board, "span": credit.span, "player_id": player_id}
    await upsert(db, scores, key, {"score": credit.score, "moves": credit.moves})


async def change(db: Connection, player_id: int, credit: Credit) -> None:
    """Set a score only if the player is already on that board."""
    theirs = scores.update().filter_by(player_id=player_id, board=credit.board, span=credit.span)
    await db.execute(theirs.values(score=credit.score, moves=credit.moves))


async def opening_credited(db: Connection, game_id: str) -> bool:
    """Whether the deal's own safe cards earned their points before the player acted."""
    query = credited_openings.select().where(credited_openings.c.game_id == game_id)
    return await db.scalar(query) is not None


async def of_player(db: Connection, player_id: int, span: str) -> dict[Board, int]:
    """A player's score on each board, which is 0 where they have none."""
    query = sa.select(scores.c.board, scores.c.score).where(scores.c.player_id == player_id)
    rows = await db.execute(query.where(scores.c.board.in_(Board), scores.c.span == span))
    return dict.fromkeys(Board, 0) | {row.board: row.score for row in rows}
