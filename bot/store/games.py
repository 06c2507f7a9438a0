"""Queries on games."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.kinds import Scoring, kinds_scoring
from bot.store.engines import Connection
from bot.store.records import Game, Kind, Outcome
from bot.store.schema import IS_DAILY, IS_TODAYS_PUZZLE, IS_UNFINISHED_RANKED, games, players

_CHANGING = (
    "history",
    "cards_up",
    "revision",
    "outcome",
    "touched_at",
    "undone",
    "unshown",
    "tries",
)

# Actions are stored with commas between them, and the first is the deal's own.
_ACTED = sa.type_coerce(games.c.history, sa.Text).contains(",")
_CARDS_EARNED = sa.case((_ACTED, games.c.cards_up), else_=0)
_SOLVED_PUZZLE = sa.and_(IS_TODAYS_PUZZLE, games.c.outcome == Outcome.WON)
_IN_HISTORY = games.c.kind.in_([kind for kind in Kind if not kind.rules.mistake])
"""All but lessons."""
# A copy begins with moves, so only its revision tells whether it was played. Giving up raises that.
_UNPLAYED_PRACTICE = games.c.kind.in_([kind for kind in Kind if kind.rules.undo]) & (
    games.c.revision == sa.case((games.c.outcome == Outcome.GAVE_UP, 1), else_=0)
)

# Built once, because every tap runs it.
_UPDATE_REVISION = games.update().where(
    games.c.id == sa.bindparam("game"), games.c.revision == sa.bindparam("expected")
)


class Totals(NamedTuple):
    """Over a player's ranked games and dailies. An unplayed one has no cards up."""

    games: int
    wins: int
    cards_up: int
    best: int


class Source(NamedTuple):
    """The game that a practice copy came from."""

    kind: Kind
    day: date


async def add(db: Connection, game: Game) -> None:
    """Unique indexes refuse a second unfinished ranked game, and a second daily attempt."""
    await db.execute(games.insert(), vars(game))


async def advance(db: Connection, game: Game) -> bool:
    """Save a game over its previous revision, and say whether that was still the one stored."""
    changes = {name: getattr(game, name) for name in _CHANGING}
    return await _update(db, game.id, game.revision - 1, changes)


async def set_unshown(db: Connection, game_id: str, revision: int, unshown: bool) -> None:
    await _update(db, game_id, revision, {"unshown": unshown})


async def set_shown(db: Connection, revisions: Mapping[str, int]) -> None:
    """Note that these games were seen at these revisions. One that is locked is about to change."""
    seen = sa.tuple_(games.c.id, games.c.revision).in_(list(revisions.items()))
    free = sa.select(games.c.id).where(games.c.id.in_(revisions), seen)
    unlocked = games.c.id.in_(free.with_for_update(skip_locked=True))
    await db.execute(games.update().where(unlocked), {"unshown": False})


async def reopen(db: Connection, game: Game) -> None:
    """Save when the game was last opened, where it is public, and whether it has been shown."""
    changes = {name: getattr(game, name) for name in ("touched_at", "public_channel", "unshown")}
    await db.execute(games.update().where(games.c.id == game.id), changes)


async def find(db: Connection, game_id: str) -> Game | None:
    return await _first(db, games.select().where(games.c.id == game_id))


async def unfinished_ranked(db: Connection, player_id: int) -> Game | None:
    return await _first(db, _of(player_id).where(IS_UNFINISHED_RANKED))


async def attempt(db: Connection, player_id: int, day: date) -> Game | None:
    return await _first(db, _of(player_id).where(IS_DAILY, games.c.day == day))


async def current(db: Connection, player_id: int, now: datetime) -> Game | None:
    """The unfinished game last opened or played, or failing that the last finished one."""
    # The latest table comes before the latest time, which a clock set back would get wrong.
    on_table = games.c.id.is_not_distinct_from(_table_of(player_id))
    order = (_unfinished(now).desc(), on_table.desc(), games.c.touched_at.desc())
    return await _first(db, _of(player_id).order_by(*order).limit(1))


async def in_mind(db: Connection, player_id: int) -> Game | None:
    """The game whose table was last sent to a player, finished or not."""
    return await _first(db, games.select().where(games.c.id == _table_of(player_id)))


async def listed(
    db: Connection, player_id: int, now: datetime, *, offset: int = 0, limit: int | None = None
) -> list[Game]:
    """A player's games: the unfinished first, then the newest."""
    order = (_unfinished(now).desc(), games.c.started_at.desc(), games.c.id)
    rows = await db.execute(_of(player_id).order_by(*order).offset(offset).limit(limit))
    return [Game(**row) for row in rows.mappings()]


async def history(
    db: Connection, player_id: int, now: datetime, *, offset: int, limit: int
) -> list[tuple[Game, Source | None]]:
    """As `listed`, but unplayed practice comes last, unless it is a new deal on the table."""
    fresh = games.c.source_id.is_(None) & games.c.id.is_not_distinct_from(_table_of(player_id))
    order = (_UNPLAYED_PRACTICE & ~fresh, ~_unfinished(now), games.c.started_at.desc(), games.c.id)
    query = _of(player_id).where(_IN_HISTORY).order_by(*order).offset(offset).limit(limit)
    found = [Game(**row) for row in (await db.execute(query)).mappings()]
    copied = games.c.id.in_([it.source_id for it in found if it.source_id])
    rows = await db.execute(sa.select(games.c.id, games.c.kind, games.c.day).where(copied))
    sources = {row.id: Source(row.kind, row.day) for row in rows}
    return [(it, sources.get(it.source_id)) for it in found]


async def count_in_history(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id, _IN_HISTORY)
    return (await db.execute(query)).scalar_one()


async def count(db: Connection, player_id: int) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id)
    return (await db.execute(query)).scalar_one()


async def count_started(db: Connection, player_id: int, since: datetime) -> int:
    query = sa.select(sa.func.count()).where(games.c.player_id == player_id)
    return (await db.execute(query.where(games.c.started_at > since))).scalar_one()


async def has_played(db: Connection, player_id: int, kinds: Collection[Kind]) -> bool:
    return await _first(db, _of(player_id).where(games.c.kind.in_(kinds)).limit(1)) is not None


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
    query = sa.select(sa.func.count()).where(_counting(player_id), ~_unfinished(now))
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


def _of(player_id: int) -> sa.Select[Any]:
    return games.select().where(games.c.player_id == player_id)


def _table_of(player_id: int) -> sa.ScalarSelect[str]:
    return sa.select(players.c.table_id).where(players.c.id == player_id).scalar_subquery()


def _counting(player_id: int) -> sa.ColumnElement[bool]:
    return (games.c.player_id == player_id) & games.c.kind.in_(kinds_scoring(Scoring.POINTS))


def _unfinished(now: datetime) -> sa.ColumnElement[bool]:
    return games.c.outcome.is_(None) & (games.c.closes_at.is_(None) | (games.c.closes_at > now))


async def _first(db: Connection, query: sa.Select[Any]) -> Game | None:
    row = (await db.execute(query)).mappings().first()
    return None if row is None else Game(**row)


async def _update(db: Connection, game_id: str, revision: int, changes: dict[str, Any]) -> bool:
    result = await db.execute(_UPDATE_REVISION, {"game": game_id, "expected": revision, **changes})
    return bool(result.rowcount)
