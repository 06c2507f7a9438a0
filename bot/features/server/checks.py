"""Each server's daily check, which finds leaders who have left and moves the champions' role."""

from datetime import date, datetime, timedelta
from itertools import product
from typing import NamedTuple

from bot.clock import ALL_TIME, DAY, Period
from bot.features.leaderboards import service as leaderboards
from bot.features.server import queries
from bot.games.services import Services
from bot.store import jobs, players, servers
from bot.store.records.games import Board
from bot.store.records.servers import ChampionRole, RoleHolder

INTERVAL = timedelta(hours=20)
"""It is less than a day, because a check may have to wait its turn."""
FEW_MEMBERS = 30
"""Up to so many, asking about them all costs less than reading every board."""


class RoleState(NamedTuple):
    role: ChampionRole | None
    deserving: set[int]
    holders: list[RoleHolder]


async def leaders(services: Services, server_id: int, month: date) -> set[int]:
    """Return at least the champions, and everyone on the first page of any of the boards."""
    async with services.database.reading() as db:
        everyone = await queries.member_ids(db, server_id, FEW_MEMBERS + 1)
    if len(everyone) <= FEW_MEMBERS:
        return set(everyone)
    found = await leaderboards.champion_ids(services, server_id, month)
    for board, span in product(Board, map(services.calendar.span, Period)):
        if board.has_periods or span == ALL_TIME:
            top = await leaderboards.standings(services, board, span, server_id)
            found |= {row.entry.player_id for row in top.rows}
    return found


async def role_state(services: Services, server_id: int, month: date) -> RoleState:
    """Return a server's champions' role, who should have it for a month, and who was given it."""
    # The champions come first. An exclusion that changed them has by then paused the role.
    deserving = await leaderboards.champion_ids(services, server_id, month)
    async with services.database.reading() as db:
        role = await queries.find_role(db, server_id)
        holders = await queries.holders(db, server_id)
    if role and role.given_for == month:  # A newcomer's better score doesn't take it from them.
        deserving = {it.user_id for it in holders if it.role_id == role.role_id}
    return RoleState(role, deserving, holders)


async def note_moved(
    services: Services, role: ChampionRole, given_for: date | None, *, refused: bool
) -> None:
    """Record how moving the role went, unless who deserves it has changed meanwhile."""
    async with services.database.writing() as db:
        if not await jobs.marked_again(db, servers.check_of(role.server_id)):
            await queries.change_role(db, role, given_for=given_for, refused=refused)


def next_at(services: Services, month: date, *, has_role: bool) -> datetime:
    """Return the time of the next check. With a role, that is no later than the month's close."""
    usual = services.calendar.now() + INTERVAL
    last_day = (month + timedelta(days=62)).replace(day=1) - DAY  # Of the next month.
    return min(usual, services.calendar.closes_at(last_day)) if has_role else usual


async def remember_holder(services: Services, holder: RoleHolder) -> bool:
    """Record a role before it is given. Return False if the player has just deleted their data."""
    async with services.database.writing() as db:
        await players.lock(db, holder.user_id)
        _, membership = await players.find(db, holder.user_id, holder.server_id)
        if membership:
            await queries.add_holder(db, holder)
    return membership is not None


async def forget_holder(services: Services, holder: RoleHolder, *, still_holds: bool) -> None:
    """Forget who had a role. One who still holds it is kept, unless they deleted their data."""
    async with services.database.writing() as db:
        player, _ = await players.find(db, holder.user_id)
        if not (player and still_holds):
            await queries.delete_holder(db, holder)
