"""Checks each server once a day: who has left it, and who should have its champions' role."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.failures import Failure, failure_of
from bot.chat.members import drop_leavers, find_member, may_give
from bot.chat.pacing import Requests
from bot.chat.scheduler import Handler
from bot.features.daily_post import service as daily_post
from bot.features.server import checks, queries
from bot.features.server.checks import RoleState
from bot.features.server.messages import has_special_power, role_obstacle
from bot.games.services import Services
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import ChampionRole, RoleHolder

log = logging.getLogger(__name__)


async def check_server(client: Client, job: Job) -> datetime | None:
    services = client.services
    month = services.calendar.last_closed_month()
    if (server := client.get_guild(job.server_id)) is None:
        return None  # The roster asks for a check again if the bot is ever seen there.
    leaders = partial(checks.leaders, services, server.id, month)
    drop = partial(daily_post.note_left, services, server.id)
    await drop_leavers(client.requests, server, leaders, drop)
    state = await checks.role_state(services, server.id, month)
    mover = _RoleMover(services, client.requests, server)
    role = state.role and await mover.confirmed(state.role)
    moved = await mover.move(state._replace(role=role))
    if role:
        await checks.note_moved(services, role, month if moved else None, refused=mover.refused)
    return checks.next_at(services, month, has_role=role is not None)


# A check makes many requests. With two at a time, most of the pace is left to the posts.
HANDLER = Handler(Work.CHECK, check_server, at_once=2)


@dataclass
class _RoleMover:
    services: Services
    requests: Requests
    server: discord.Guild
    refused: bool = False
    """Whether Discord has refused something that the bot seemed allowed to do."""

    async def confirmed(self, chosen: ChampionRole) -> ChampionRole:
        """Pause the role if whoever chose it could no longer give it themselves."""
        if chosen.chosen_by is None or self.server.get_role(chosen.role_id) is None:
            return chosen
        manager = await find_member(self.requests, self.server, chosen.chosen_by)
        role = self.server.get_role(chosen.role_id)
        if manager and role and may_give(manager, role):
            return chosen
        async with self.services.database.writing() as db:
            await queries.change_role(db, chosen, chosen_by=None)
        return replace(chosen, chosen_by=None)

    async def move(self, state: RoleState) -> bool:
        """Take the role from past champions and give it to the new. Say whether all was done."""
        role, deserving, holders = state
        wanted = set()
        if role and not ((it := self.server.get_role(role.role_id)) and has_special_power(it)):
            wanted = {RoleHolder(role.server_id, user_id, role.role_id) for user_id in deserving}
        taken = [await self._take(it) for it in holders if it not in wanted]
        if role is None or role_obstacle(self.server, role):
            return False
        given = [await self._give(role, it) for it in sorted(wanted)]
        return all(taken) and all(given)

    async def _give(self, chosen: ChampionRole, holder: RoleHolder) -> bool:
        member = await find_member(self.requests, self.server, holder.user_id)
        if member is None or role_obstacle(self.server, chosen):
            return False
        if member.get_role(holder.role_id):
            return True  # If someone else gave it, it isn't recorded and is never taken away.
        if not await checks.remember_holder(self.services, holder):
            return False
        give = partial(member.add_roles, discord.Object(holder.role_id), reason="Became champion")
        if not (given := await self._attempt(give)):
            await checks.forget_holder(self.services, holder, still_holds=False)
        return given

    async def _take(self, holder: RoleHolder) -> bool:
        role = self.server.get_role(holder.role_id)
        member = role and await find_member(self.requests, self.server, holder.user_id)
        if role and member and member.get_role(role.id):
            take = partial(member.remove_roles, role, reason="No longer champion")
            if not (may_give(self.server.me, role) and await self._attempt(take)):
                await checks.forget_holder(self.services, holder, still_holds=True)
                return False
        await checks.forget_holder(self.services, holder, still_holds=False)
        return True

    async def _attempt(self, request: Callable[[], Awaitable[None]]) -> bool:
        """Say whether a request is granted. None follows a refusal, as each counts for a ban."""
        if self.refused:
            return False
        try:
            await self.requests.make(request)
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            log.warning("Discord won't move the role in server %d: %s", self.server.id, error)
            self.refused = True
        return not self.refused
