"""Queries on challenges."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.engines import Connection, insert
from bot.store.records.challenges import Challenge, Entrant, Result
from bot.store.records.games import Game
from bot.store.schema import IS_CHALLENGE, challenge_results, challenges, games, members, players

_RESULT = [sa.func.coalesce(challenge_results.c[name], 0) for name in Result._fields]
_WITH_RESULTS = games.outerjoin(challenge_results)
NAME = sa.func.coalesce(members.c.name, players.c.name)


async def add(db: Connection, challenge: Challenge) -> None:
    await db.execute(challenges.insert(), vars(challenge))


async def overwrite(db: Connection, challenge: Challenge) -> None:
    await db.execute(_update(challenge.id).values(vars(challenge)))


async def find(db: Connection, challenge_id: str) -> Challenge | None:
    return await _first(db, challenges.select().filter_by(id=challenge_id))


async def lock(db: Connection, challenge_id: str) -> Challenge | None:
    """Find a challenge, and make its other transactions wait. See `players.lock` for the order."""
    return await _first(db, challenges.select().filter_by(id=challenge_id).with_for_update())


async def change(db: Connection, challenge_id: str, **columns: Any) -> None:
    await db.execute(_update(challenge_id), columns)


async def involving(db: Connection, player_id: int) -> list[Challenge]:
    query = challenges.select().where(challenges.c.id.in_(ids_involving(player_id)))
    return [Challenge(**row) for row in (await db.execute(query)).mappings()]


async def count_under_way(db: Connection, maker_id: int, now: datetime) -> int:
    """Count a maker's open challenges that someone else has accepted."""
    made = (challenges.c.maker_id == maker_id) & (challenges.c.closes_at > now)
    accepted = sa.exists().where(
        games.c.challenge_id == challenges.c.id, games.c.player_id != maker_id
    )
    return (await db.execute(sa.select(sa.func.count()).where(made, accepted))).scalar_one()


async def settle_number(db: Connection, challenge_id: str, number: int, par: int | None) -> None:
    """Store a challenge's deal or puzzle, unless it has one."""
    unchosen = _update(challenge_id).filter_by(number=None)
    await db.execute(unchosen, {"number": number, "par": par})


async def close(db: Connection, challenge_id: str, at: datetime) -> None:
    """Set the closing time. Each game has a copy, which decides whether its number is secret."""
    await change(db, challenge_id, closes_at=at)
    await db.execute(games.update().filter_by(challenge_id=challenge_id), {"closes_at": at})


async def forget_player(db: Connection, player_id: int) -> None:
    for column in ("maker_id", "rival_id"):
        naming = challenges.c[column] == player_id
        await db.execute(challenges.update().where(naming).values({column: None}))


async def delete(db: Connection, challenge_id: str) -> None:
    await db.execute(challenges.delete().filter_by(id=challenge_id))


async def attempt(db: Connection, challenge_id: str, player_id: int) -> Game | None:
    query = games.select().filter_by(challenge_id=challenge_id, player_id=player_id)
    row = (await db.execute(query)).mappings().first()
    return None if row is None else Game(**row)


async def set_result(db: Connection, game_id: str, result: Result) -> None:
    row = result._asdict()
    upsert = insert(db, challenge_results).on_conflict_do_update(
        index_elements=["game_id"], set_=row
    )
    await db.execute(upsert, row | {"game_id": game_id})


async def entrants(
    db: Connection, challenge_id: str, server_id: int | None = None
) -> list[Entrant]:
    """List the players in the order in which they accepted, by their names in a server."""
    named = with_nicknames(_WITH_RESULTS.join(players), server_id)
    query = sa.select(players.c.id, NAME, games.c.outcome.is_not(None), *_RESULT)
    query = query.select_from(named).where(games.c.challenge_id == challenge_id)
    rows = await db.execute(query.order_by(games.c.started_at))
    return [Entrant(ident, name, over, Result(*result)) for ident, name, over, *result in rows]


async def names(db: Connection, challenge: Challenge) -> dict[int, str]:
    """Return the names of the maker and the rival, if they are players."""
    query = sa.select(players.c.id, NAME).select_from(with_nicknames(players, challenge.server_id))
    rows = await db.execute(query.where(players.c.id.in_(challenge.parties)))
    return dict(rows.all())


async def opponents(db: Connection, player_id: int, ids: Collection[str]) -> dict[str, str]:
    """Return the other player's name, in those of a player's challenges that are between two."""
    made = challenges.c.maker_id == player_id
    other = sa.case((made, challenges.c.rival_id), else_=challenges.c.maker_id)
    query = sa.select(challenges.c.id, players.c.name).join(players, players.c.id == other)
    rows = await db.execute(query.where(challenges.c.named, challenges.c.id.in_(ids)))
    return dict(rows.all())


async def leads(
    db: Connection,
    player_id: int,
    now: datetime,
    challenge_ids: Collection[str] | None,
    other_id: int | None,
) -> dict[str, int]:
    """Compare a player with the best of the others, in each closed challenge that has others.

    The answer is 1 if the player is ahead, 0 if level, and -1 if behind.
    """
    others, their_results = games.alias(), challenge_results.alias()
    own, theirs = sa.tuple_(*rank(challenge_results)), sa.tuple_(*rank(their_results))
    lead = sa.func.min(sa.case((own < theirs, 1), (own > theirs, -1), else_=0))
    together = (others.c.challenge_id == games.c.challenge_id) & (others.c.id != games.c.id)
    query = (
        sa.select(games.c.challenge_id, lead)
        .select_from(_WITH_RESULTS.join(others, together))
        .outerjoin(their_results, their_results.c.game_id == others.c.id)
        .where(games.c.player_id == player_id, games.c.closes_at <= now)
        .group_by(games.c.challenge_id)
    )
    if challenge_ids is not None:
        query = query.where(games.c.challenge_id.in_(challenge_ids))
    if other_id is not None:
        query = query.where(others.c.player_id == other_id)
    return dict((await db.execute(query)).all())


async def set_card(db: Connection, challenge_id: str, message_id: int | None) -> None:
    """Say which message the bot is to keep up to date, if any. It is redrawn at closing."""
    redraw_at = challenges.c.closes_at if message_id else None
    await db.execute(_update(challenge_id).values(message_id=message_id, redraw_at=redraw_at))


async def outdate_card(db: Connection, challenge_id: str, now: datetime) -> None:
    editable = _update(challenge_id).where(challenges.c.message_id.is_not(None))
    await db.execute(editable, {"redraw_at": now})


async def cards_due(
    db: Connection, now: datetime, but_channels: Collection[int], limit: int
) -> list[Challenge]:
    """Return one card a channel, so that none can crowd out the rest. Retries come last."""
    ids = (
        sa.select(sa.func.min(challenges.c.id))
        .where(challenges.c.redraw_at <= now, challenges.c.channel_id.not_in(but_channels))
        .group_by(challenges.c.channel_id)
        .order_by(sa.func.min(challenges.c.refusals), sa.func.min(challenges.c.redraw_at))
        .limit(limit)
    )
    rows = await db.execute(challenges.select().where(challenges.c.id.in_(ids.correlate(None))))
    return [Challenge(**row) for row in rows.mappings()]


async def move_redraw(
    db: Connection, challenge_id: str, expected: datetime | None, to: datetime | None
) -> bool:
    """Compare and set when a card is next due, and say whether it was as expected."""
    unchanged = _update(challenge_id).filter_by(redraw_at=expected)
    return bool((await db.execute(unchanged.values(redraw_at=to))).rowcount)


async def claim_announcement(db: Connection, challenge_id: str) -> bool:
    unclaimed = _update(challenge_id).where(challenges.c.to_announce)
    return bool((await db.execute(unclaimed.values(to_announce=False))).rowcount)


def rank(results: sa.FromClause) -> list[sa.ColumnElement[int]]:
    """Write `Result.rank` in SQL. A game with no stored result has scored nothing."""
    score, tries, moves = (sa.func.coalesce(results.c[name], 0) for name in Result._fields)
    return [-score, tries, moves]


def ids_involving(player_id: int) -> sa.CompoundSelect[Any]:
    """Select the challenges that a player made, was named in or accepted."""
    return sa.union(
        sa.select(challenges.c.id).filter_by(maker_id=player_id),
        sa.select(challenges.c.id).filter_by(rival_id=player_id),
        sa.select(games.c.challenge_id).where(games.c.player_id == player_id, IS_CHALLENGE),
    )


def with_nicknames(source: sa.FromClause, server_id: int | None) -> sa.FromClause:
    here = (members.c.player_id == players.c.id) & (members.c.server_id == server_id)
    return source.outerjoin(members, here)


def _update(challenge_id: str) -> sa.Update:
    return challenges.update().filter_by(id=challenge_id)


async def _first(db: Connection, query: sa.Select[Any]) -> Challenge | None:
    row = (await db.execute(query)).mappings().first()
    return None if row is None else Challenge(**row)
