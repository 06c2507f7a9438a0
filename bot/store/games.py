"""Queries on games."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from bot.kinds import Kind, Scoring, kinds_scoring
from bot.store.engines import Connection
from bot.store.records.games import Game, Outcome
from bot.store.schema import IS_UNFINISHED_RANKED, games, players

IS_LESSON = games.c.kind.in_([kind for kind in Kind if kind.rules.lesson])

_CHANGING = (
    "history",
    "cards_up",
    "revision",
    "outcome",
    "touched_at",
    "undone",
    "tries",
    "last_try",
)

_AT_REVISION = games.update().where(
    games.c.id == sa.bindparam("game"), games.c.revision == sa.bindparam("expected")
)

# Actions are stored with commas between them, and the first is the deal's own.
ACTED = sa.type_coerce(games.c.history, sa.Text).contains(",")
PLAYED = ACTED | (games.c.tries > 0)
"""The player has made a move. A puzzle that was started over has only its tries to show it."""
CARDS_EARNED = sa.case((ACTED, games.c.cards_up), else_=0)


def is_unfinished(now: datetime) -> sa.ColumnElement[bool]:
    return games.c.outcome.is_(None) & (games.c.closes_at.is_(None) | (games.c.closes_at > now))


def table_of(player_id: int) -> sa.ScalarSelect[str]:
    return sa.select(players.c.table_id).where(players.c.id == player_id).scalar_subquery()


def unfinished_then_newest(now: datetime) -> tuple[sa.ColumnElement[Any], ...]:
    return is_unfinished(now).desc(), games.c.started_at.desc(), games.c.id


async def add(db: Connection, game: Game) -> None:
    """Store a new game. Unique indexes refuse a second attempt, or unfinished ranked game."""
    await db.execute(games.insert(), vars(game))


async def advance(db: Connection, game: Game) -> bool:
    """Save a game over its previous revision, and say whether that was still the one stored."""
    changes = {name: getattr(game, name) for name in _CHANGING}
    expected = {"game": game.id, "expected": game.revision - 1}
    return bool((await db.execute(_AT_REVISION, expected | changes)).rowcount)


async def change(db: Connection, game_id: str, **columns: Any) -> None:
    """Change what is noted about a game, other than its moves."""
    await db.execute(games.update().where(games.c.id == game_id), columns)


async def find(db: Connection, game_id: str) -> Game | None:
    return await _first(db, games.select().where(games.c.id == game_id))


async def unfinished_ranked(db: Connection, player_id: int) -> Game | None:
    return await _first(db, _of(player_id).where(IS_UNFINISHED_RANKED))


async def attempt(
    db: Connection, player_id: int, day: date, kind: Kind = Kind.DAILY
) -> Game | None:
    # Written out, not bound, so that the query fits the kind's partial index.
    of_kind = games.c.kind == sa.bindparam("kind", kind, literal_execute=True)
    return await _first(db, _of(player_id).where(of_kind, games.c.day == day))


async def in_challenge(db: Connection, challenge_id: str, player_id: int) -> Game | None:
    return await _first(db, _of(player_id).filter_by(challenge_id=challenge_id))


async def late_games(db: Connection, player_id: int, day: date, kind: Kind) -> list[Game]:
    """Return a player's practice games of one kind that have a closed day's cards, newest first."""
    query = _of(player_id).filter_by(late_for=day, kind=kind)
    return await selected(db, query.order_by(games.c.started_at.desc()))


async def last_used(
    db: Connection, player_id: int, now: datetime, recent: Sequence[str], limit: int
) -> list[Game]:
    """Return a player's games: the unfinished first, then the `recent`, then the last touched."""
    order = (is_unfinished(now), *(games.c.id == it for it in recent), games.c.touched_at)
    # A lesson that the player left is not resumed.
    kept = ~IS_LESSON | games.c.id.in_(recent[:1]) | (games.c.id == table_of(player_id))
    query = _of(player_id).where(kept).order_by(*(it.desc() for it in order)).limit(limit)
    return await selected(db, query)


async def newest(db: Connection, player_id: int) -> Game | None:
    """Return the game of the newest table that was sent to a player, finished or not."""
    return await _first(db, games.select().where(games.c.id == table_of(player_id)))


async def count_started(db: Connection, player_id: int, since: datetime) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id)
    return (await db.execute(query.where(games.c.started_at > since))).scalar_one()


async def numbers(db: Connection, player_id: int, kind: Kind, *, won: bool = False) -> set[int]:
    """Return the numbers of a player's games of one kind, or only of those that they won."""
    query = sa.select(games.c.deal).filter_by(player_id=player_id, kind=kind)
    return set(await db.scalars(query.filter_by(outcome=Outcome.WON) if won else query))


async def has_played(db: Connection, player_id: int, kinds: Collection[Kind]) -> bool:
    return await _first(db, _of(player_id).where(games.c.kind.in_(kinds)).limit(1)) is not None


async def latest_ranked_cards(db: Connection, player_id: int, limit: int) -> int:
    """Sum the cards up in a player's last finished random ranked games. An unplayed one has 0."""
    ranked = (games.c.player_id == player_id) & games.c.kind.in_(kinds_scoring(Scoring.FORM))
    query = sa.select(CARDS_EARNED).where(ranked, games.c.outcome.is_not(None))
    query = query.where(games.c.difficulty.is_(None))
    return sum(await db.scalars(query.order_by(games.c.started_at.desc()).limit(limit)))


async def selected(db: Connection, query: sa.Select[Any]) -> list[Game]:
    """Run a query for whole rows of games."""
    return [Game(**row) for row in (await db.execute(query)).mappings()]


def _of(player_id: int) -> sa.Select[Any]:
    return games.select().where(games.c.player_id == player_id)


async def _first(db: Connection, query: sa.Select[Any]) -> Game | None:
    return next(iter(await selected(db, query)), None)
