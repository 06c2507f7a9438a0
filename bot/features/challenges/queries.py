"""Queries on challenges. A *series* is a challenge, its rematch, the rematch of that, and so on."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store import jobs, schema
from bot.store.columns import one_of
from bot.store.engines import Connection, upsert
from bot.store.records.challenges import (
    Challenge,
    Ending,
    Person,
    Record,
    Result,
    Standing,
    Verdict,
    Wins,
)
from bot.store.records.jobs import Job, Work
from bot.store.schema import IS_CHALLENGE, challenge_results, challenges, games, members, players

_NAME = sa.func.coalesce(members.c.name, players.c.name)
_LINKS = sa.select(challenges.c.id, challenges.c.rematch_of)


async def add(db: Connection, challenge: Challenge) -> None:
    await db.execute(challenges.insert(), vars(challenge))


async def find(db: Connection, challenge_id: str) -> Challenge | None:
    return next(iter(await _all(db, challenges.c.id == challenge_id)), None)


async def lock(db: Connection, challenge_id: str) -> Challenge | None:
    """Find a challenge, and make its other transactions wait. See `players.lock` for the order."""
    return next(iter(await _all(db, challenges.c.id == challenge_id, locked=True)), None)


async def lock_with_rematch(db: Connection, challenge_id: str) -> None:
    either = (challenges.c.id == challenge_id) | (challenges.c.rematch_of == challenge_id)
    await _all(db, either, locked=True)


async def lock_open(db: Connection, now: datetime) -> list[Challenge]:
    return await _all(db, challenges.c.closes_at > now, locked=True)


async def involving(db: Connection, player_id: int) -> list[Challenge]:
    """List the challenges that a player made, was named in or accepted."""
    return await _all(db, _involves(player_id))


async def change(db: Connection, challenge_id: str, /, **columns: Any) -> None:
    await db.execute(challenges.update().filter_by(id=challenge_id).values(columns))


async def close(db: Connection, challenge_id: str, at: datetime) -> None:
    """Set the closing time. Each game has a copy, which decides whether its number is secret."""
    await change(db, challenge_id, closes_at=at)
    await db.execute(games.update().filter_by(challenge_id=challenge_id), {"closes_at": at})


async def delete(db: Connection, challenge_id: str) -> None:
    await db.execute(challenges.delete().filter_by(id=challenge_id))


async def forget_player(db: Connection, player_id: int) -> list[Challenge]:
    """Take a player's id off their challenges. Lock and return all whose cards may name them."""
    with_later_rounds = challenges.c.id.in_(sa.select(_onwards(_involves(player_id)).c.id))
    ids = [it.id for it in await _all(db, with_later_rounds, locked=True)]
    for column in (challenges.c.maker_id, challenges.c.rival_id):
        await db.execute(challenges.update().where(column == player_id).values({column: None}))
    return await _all(db, challenges.c.id.in_(ids))


async def count_under_way(db: Connection, maker_id: int, now: datetime) -> int:
    """Count a maker's open challenges that someone else has accepted."""
    made = (challenges.c.maker_id == maker_id) & (challenges.c.closes_at > now)
    accepted = sa.exists().where(
        games.c.challenge_id == challenges.c.id, games.c.player_id != maker_id
    )
    return (await db.execute(sa.select(sa.func.count()).where(made, accepted))).scalar_one()


async def set_result(db: Connection, game_id: str, result: Result) -> None:
    await upsert(db, challenge_results, {"game_id": game_id}, result._asdict())


async def entrants(db: Connection, challenge_id: str) -> dict[int, bool]:
    """Return who has accepted, in that order, and whether each has finished."""
    query = sa.select(games.c.player_id, games.c.outcome.is_not(None))
    query = query.where(games.c.challenge_id == challenge_id).order_by(games.c.started_at)
    return dict((await db.execute(query)).all())


async def expected(db: Connection, challenge: Challenge) -> list[int]:
    """Return whom a challenge waits for. A first round for everyone expects nobody."""
    if challenge.rematch_of and not challenge.named:
        return list(dict.fromkeys([*await entrants(db, challenge.rematch_of), *challenge.parties]))
    return challenge.parties if challenge.named else []


async def people(db: Connection, ids: Collection[int], server_id: int | None) -> dict[int, Person]:
    """Look up people by their names in a server."""
    query = sa.select(players.c.id, _NAME).select_from(_with_nicknames(players, server_id))
    names = dict((await db.execute(query.where(players.c.id.in_(ids)))).all())
    return {it: Person(it, names.get(it)) for it in ids}


async def opponents(db: Connection, player_id: int, ids: Collection[str]) -> dict[str, str]:
    """Return the other player's name, in those of a player's challenges that are between two."""
    made = challenges.c.maker_id == player_id
    other = sa.case((made, challenges.c.rival_id), else_=challenges.c.maker_id)
    query = sa.select(challenges.c.id, players.c.name).join(players, players.c.id == other)
    rows = await db.execute(query.where(challenges.c.named, challenges.c.id.in_(ids)))
    return dict(rows.all())


async def newest_after(db: Connection, challenge_id: str) -> Challenge | None:
    """Find the newest round of a series, unless this challenge is it."""
    later = _onwards(challenges.c.rematch_of == challenge_id)
    replayed = sa.select(later.c.rematch_of).correlate(None)
    newest = sa.select(later.c.id).where(later.c.id.not_in(replayed))
    return next(iter(await _all(db, challenges.c.id.in_(newest))), None)


async def round_number(db: Connection, challenge: Challenge) -> int:
    if challenge.rematch_of is None:
        return 1
    query = sa.select(sa.func.count()).select_from(_so_far(challenge.id))
    return (await db.execute(query)).scalar_one()


async def standings(db: Connection, challenge: Challenge, now: datetime) -> list[Standing]:
    """List a challenge's players, the best first, and last those who are still playing."""
    placed = _placed([challenge.id], now)
    named = _with_nicknames(placed.join(players), challenge.server_id)
    query = sa.select(placed, _NAME.label("name")).select_from(named)
    return [
        Standing(
            Person(it.player_id, it.name),
            it.place,
            it.verdict,
            Result(it.score, it.tries, it.moves) if it.place else Result(),
        )
        for it in await db.execute(query.order_by(placed.c.place.nulls_last(), placed.c.started_at))
    ]


async def tally(db: Connection, challenge: Challenge, now: datetime, limit: int) -> list[Wins]:
    """Count each player's wins in the closed rounds up to this one. The leaders come first."""
    placed = _placed(sa.select(_so_far(challenge.id).c.id), now)
    wins = sa.func.count().filter(placed.c.verdict == Verdict.WON)
    named = _with_nicknames(placed.join(players), challenge.server_id)
    query = sa.select(_NAME, wins).select_from(named).where(placed.c.counts)
    query = query.group_by(players.c.id, _NAME)
    query = query.order_by(wins.desc(), sa.func.min(placed.c.started_at), players.c.id)
    return [Wins(*row) for row in await db.execute(query.limit(limit))]


async def verdicts(
    db: Connection, player_id: int, now: datetime, ids: Collection[str] | None = None
) -> dict[str, Verdict]:
    """Say how each of a player's decided challenges ended for them, or only some of these."""
    placed = _placed(_accepted_by(player_id) if ids is None else ids, now)
    query = sa.select(placed.c.challenge_id, placed.c.verdict).filter_by(player_id=player_id)
    return dict((await db.execute(query.where(placed.c.verdict.is_not(None)))).all())


async def record(db: Connection, player_id: int, now: datetime) -> Record:
    """Count the challenges that a player has won, lost and tied."""
    count = Counter((await verdicts(db, player_id, now)).values())
    return Record(count[Verdict.WON], count[Verdict.LOST], count[Verdict.TIED])


async def head_to_head(db: Connection, player_id: int, other_id: int, now: datetime) -> Record:
    """Compare a player's places with another's, in the closed challenges that both accepted."""
    placed = _placed(sa.intersect(_accepted_by(player_id), _accepted_by(other_id)), now)
    sign = sa.case({player_id: -1, other_id: 1}, value=placed.c.player_id, else_=0)
    query = sa.select(sa.func.sum(sign * placed.c.place)).where(placed.c.counts)
    leads = list(await db.scalars(query.group_by(placed.c.challenge_id)))
    return Record(sum(it > 0 for it in leads), sum(it < 0 for it in leads), leads.count(0))


async def schedule(db: Connection, work: Work, due: Iterable[Challenge], at: datetime) -> None:
    """Mark a job for each of these challenges whose card the bot may edit unasked."""
    editable = (it for it in due if it.message_id)
    await jobs.mark(
        db, (Job(work, it.id, it.server_id or 0, it.channel_id or 0) for it in editable), at
    )


async def edits_are_failing(db: Connection, challenge_id: str) -> bool:
    """Say whether the bot has had to try again to edit a card, and has yet to succeed."""
    query = sa.select(schema.jobs.c.tries).filter_by(work=Work.CARD_EDIT, key=challenge_id)
    return (await db.scalar(query) or 0) > 1


async def claim_announcement(db: Connection, challenge_id: str) -> bool:
    """Say whether to announce a challenge's winner. Only the first to ask is told to."""
    unclaimed = challenges.update().filter_by(id=challenge_id, to_announce=True)
    return bool((await db.execute(unclaimed.values(to_announce=False))).rowcount)


def _placed(rounds: Collection[str] | sa.SelectBase, now: datetime) -> sa.Subquery:
    """Select the games of some challenges, with their places and verdicts. This decides who won.

    Equal results share a place. At closing, an unfinished game ranks as it stands.
    """
    result = [sa.func.coalesce(challenge_results.c[it], 0).label(it) for it in Result._fields]
    score, tries, moves = result
    round_id, closed = games.c.challenge_id, challenges.c.closes_at <= now
    counts = closed & challenges.c.ending.is_distinct_from(Ending.VOID)
    ranked = closed | games.c.outcome.is_not(None)
    order = (ranked.desc(), score.desc(), tries, moves)
    place = sa.func.rank().over(partition_by=round_id, order_by=order)
    verdict = sa.case(
        (~counts | (sa.func.count().over(partition_by=round_id) == 1), None),
        (place > 1, Verdict.LOST.value),
        (sa.func.count().over(partition_by=[round_id, *result]) > 1, Verdict.TIED.value),
        else_=Verdict.WON.value,
    )
    return (
        sa.select(
            round_id,
            games.c.player_id,
            games.c.started_at,
            *result,
            counts.label("counts"),
            sa.case((ranked, place)).label("place"),
            sa.type_coerce(verdict, one_of(Verdict)).label("verdict"),
        )
        .select_from(games.outerjoin(challenge_results))
        .join(challenges, challenges.c.id == round_id)
        .where(IS_CHALLENGE, round_id.in_(rounds))
        .subquery()
    )


def _accepted_by(player_id: int) -> sa.Select[Any]:
    theirs = sa.select(games.c.challenge_id).where(games.c.player_id == player_id, IS_CHALLENGE)
    return theirs.correlate(None)


def _involves(player_id: int) -> sa.ColumnElement[bool]:
    ids = sa.select(challenges.c.id)
    made, named = ids.filter_by(maker_id=player_id), ids.filter_by(rival_id=player_id)
    return challenges.c.id.in_(sa.union(made, named, _accepted_by(player_id)))


def _so_far(challenge_id: str) -> sa.CTE:
    """Select a challenge and the rounds before it."""
    rounds = _LINKS.filter_by(id=challenge_id).cte(recursive=True)
    return rounds.union(_LINKS.join(rounds, rounds.c.rematch_of == challenges.c.id))


def _onwards(first: sa.ColumnElement[bool]) -> sa.CTE:
    """Select some challenges and the rounds after them."""
    rounds = _LINKS.where(first).cte(recursive=True)
    return rounds.union(_LINKS.join(rounds, rounds.c.id == challenges.c.rematch_of))


def _with_nicknames(source: sa.FromClause, server_id: int | None) -> sa.FromClause:
    here = (members.c.player_id == players.c.id) & (members.c.server_id == server_id)
    return source.outerjoin(members, here)


async def _all(
    db: Connection, which: sa.ColumnElement[bool], *, locked: bool = False
) -> list[Challenge]:
    """List challenges in the order of their ids, so that two who lock them can't deadlock."""
    query = challenges.select().where(which).order_by(challenges.c.id)
    rows = await db.execute(query.with_for_update() if locked else query)
    return [Challenge(**row) for row in rows.mappings()]
