"""Each server's daily check, which finds leaders who have left and moves the champions' role."""

from datetime import date, datetime, timedelta
from itertools import product
from typing import NamedTuple

from bot.clock import ALL_TIME, DAY, Period
from bot.features.leaderboards import service as leaderboards
from bot.features.server import queries
from bot.games.services import Services
from bot.store import players
from bot.store.records.games import Board
from bot.store.records.servers import ChampionRole, RoleHolder

INTERVAL = timedelta(hours=20)
"""It is less than a day, because a check may have to wait its turn."""
_CLAIM_LASTS = timedelta(minutes=15)
"""A check that has not ended by then is made again."""
_FEW_MEMBERS = 30
"""Up to so many, asking about them all costs less than reading every board."""


class Check(NamedTuple):
    server_id: int
    month: date
    """The month whose champions should have the role."""
    claimed_until: datetime


class RoleState(NamedTuple):
    role: ChampionRole | None
    champion_ids: set[int]
    holders: list[RoleHolder]


async def due(services: Services) -> list[int]:
    async with services.database.reading() as db:
        return await queries.due(db, services.calendar.now())


async def claim(services: Services, server_id: int) -> Check | None:
    """Record a check before it is made. Only the first process to ask gets it."""
    now, month = services.calendar.now(), services.calendar.last_closed_month()
    async with services.database.writing() as db:
        claimed = await queries.claim_check(db, server_id, now, now + _CLAIM_LASTS)
    return Check(server_id, month, now + _CLAIM_LASTS) if claimed else None


async def end(
    services: Services, check: Check, role: ChampionRole | None, *, moved: bool, refused: bool
) -> None:
    """Set the time of the next check. With a role, that is no later than the month's close."""
    next_at = services.calendar.now() + INTERVAL
    if role:
        last_day = (check.month + timedelta(days=62)).replace(day=1) - DAY  # Of the next month.
        next_at = min(next_at, services.calendar.closes_at(last_day))
    async with services.database.writing() as db:
        if await queries.end_check(db, check.server_id, check.claimed_until, next_at) and role:
            given_for = check.month if moved else None
            await queries.change_role(db, role, given_for=given_for, refused=refused)


async def leaders(services: Services, check: Check) -> set[int]:
    """Return at least the champions, and everyone on the first page of any of the boards."""
    async with services.database.reading() as db:
        everyone = await queries.member_ids(db, check.server_id, _FEW_MEMBERS + 1)
    if len(everyone) <= _FEW_MEMBERS:
        return set(everyone)
    found = await _champion_ids(services, check)
    for board, span in product(Board, map(services.calendar.span, Period)):
        if board.has_periods or span == ALL_TIME:
            top = await leaderboards.standings(services, board, span, check.server_id)
            found |= {row.entry.player_id for row in top.rows}
    return found


async def role_state(services: Services, check: Check) -> RoleState:
    # The champions come first. An exclusion that changed them has by then paused the role.
    champion_ids = await _champion_ids(services, check)
    async with services.database.reading() as db:
        role = await queries.find_role(db, check.server_id)
        return RoleState(role, champion_ids, await queries.holders(db, check.server_id))


async def pause_role(services: Services, role: ChampionRole) -> None:
    async with services.database.writing() as db:
        await queries.change_role(db, role, chosen_by=None)


async def remember_holder(services: Services, holder: RoleHolder) -> bool:
    """Record a role before it is given. Return False if the player has just deleted their data."""
    async with services.database.writing() as db:
        await players.lock(db, holder.user_id)
        _, membership = await players.find(db, holder.user_id, holder.server_id)
        if membership:
            await queries.add_holder(db, holder)
    return membership is not None


async def forget_holder(services: Services, holder: RoleHolder) -> None:
    async with services.database.writing() as db:
        await queries.delete_holder(db, holder)


async def forget_holder_if_deleted(services: Services, holder: RoleHolder) -> None:
    """The id of someone who deleted their data isn't kept, even if they still have the role."""
    async with services.database.writing() as db:
        player, _ = await players.find(db, holder.user_id)
        if player is None:
            await queries.delete_holder(db, holder)


async def _champion_ids(services: Services, check: Check) -> set[int]:
    return await leaderboards.champion_ids(services, check.server_id, check.month)
