"""Queries on games."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from bot.store.conditions import IS_LESSON, in_hand, table_of, unfinished, unfinished_then_newest
from bot.store.engines import Connection
from bot.store.records import Game, Kind
from bot.store.schema import IS_UNFINISHED_RANKED, games
from bot.store.stats import Totals as Totals
from bot.store.stats import days_played as days_played
from bot.store.stats import recent_results as recent_results
from bot.store.stats import totals as totals

_CHANGING = (
    "history",
    "cards_up",
    "revision",
    "outcome",
    "touched_at",
    "undone",
    "unshown",
    "tries",
    "moved_after",
)

_AT_REVISION = games.update().where(
    games.c.id == sa.bindparam("game"), games.c.revision == sa.bindparam("expected")
)


async def add(db: Connection, game: Game) -> None:
    """Unique indexes refuse a second unfinished ranked game, and a second daily attempt."""
    await db.execute(games.insert(), vars(game))


async def advance(db: Connection, game: Game) -> bool:
    """Save a game over its previous revision, and say whether that was still the one stored."""
    changes = {name: getattr(game, name) for name in _CHANGING}
    expected = {"game": game.id, "expected": game.revision - 1}
    return bool((await db.execute(_AT_REVISION, expected | changes)).rowcount)


async def change(db: Connection, game_id: str, **columns: Any) -> None:
    """Change what is noted about a game, other than its moves."""
    await db.execute(games.update().where(games.c.id == game_id), columns)


async def set_shown(db: Connection, revisions: Mapping[str, int]) -> None:
    """Note that these games were seen at these revisions. One that is locked is about to change."""
    seen = sa.tuple_(games.c.id, games.c.revision).in_(list(revisions.items()))
    free = sa.select(games.c.id).where(games.c.id.in_(revisions), seen)
    unlocked = games.c.id.in_(free.with_for_update(skip_locked=True))
    await db.execute(games.update().where(unlocked), {"unshown": False})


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


async def current(db: Connection, player_id: int, now: datetime) -> Game | None:
    """The unfinished game last opened or played, or failing that the last finished one."""
    held = in_hand(player_id)
    order = (unfinished(now).desc(), held.desc(), games.c.touched_at.desc())
    kept = _of(player_id).where(~IS_LESSON | held)  # A lesson that was left is done with.
    return await _first(db, kept.order_by(*order).limit(1))


async def newest(db: Connection, player_id: int) -> Game | None:
    """The game of the newest table that was sent to a player, finished or not."""
    return await _first(db, games.select().where(games.c.id == table_of(player_id)))


async def meant(db: Connection, player_id: int, now: datetime, limit: int) -> list[Game]:
    """The unfinished games that a typed line could be meant for, the last touched first."""
    query = _of(player_id).where(in_hand(player_id), unfinished(now))
    rows = await db.execute(query.order_by(games.c.touched_at.desc()).limit(limit))
    return [Game(**row) for row in rows.mappings()]


async def listed(
    db: Connection, player_id: int, now: datetime, *, offset: int = 0, limit: int | None = None
) -> list[Game]:
    """A player's games: the unfinished first, then the newest."""
    order = unfinished_then_newest(now)
    rows = await db.execute(_of(player_id).order_by(*order).offset(offset).limit(limit))
    return [Game(**row) for row in rows.mappings()]


async def count(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id)
    return (await db.execute(query)).scalar_one()


async def count_started(db: Connection, player_id: int, since: datetime) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id)
    return (await db.execute(query.where(games.c.started_at > since))).scalar_one()


async def has_played(db: Connection, player_id: int, kinds: Collection[Kind]) -> bool:
    return await _first(db, _of(player_id).where(games.c.kind.in_(kinds)).limit(1)) is not None


def _of(player_id: int) -> sa.Select[Any]:
    return games.select().where(games.c.player_id == player_id)


async def _first(db: Connection, query: sa.Select[Any]) -> Game | None:
    row = (await db.execute(query)).mappings().first()
    return None if row is None else Game(**row)
