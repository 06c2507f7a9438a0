"""Checks each server once a day: who has left it, and who should have its champions' role."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import discord

from bot.chat.client import Client
from bot.chat.jobs import Jobs
from bot.chat.members import drop_leavers, find_member, may_give
from bot.chat.pacing import ERRORS, Failure, Requests, failure_of
from bot.features.daily_post import service as daily_post
from bot.features.server import checks
from bot.features.server.checks import Check, RoleState
from bot.features.server.messages import role_obstacle
from bot.games.services import Services
from bot.store.records.servers import ChampionRole, RoleHolder

log = logging.getLogger(__name__)

_IN_A_ROUND = 10
_AT_ONCE = 2
"""So few checks make requests at the same time, which leaves most of the pace to the posts."""
_FINISHING_SECONDS = 10


class Checker:
    """A process checks the servers on its own shards."""

    def __init__(self, client: Client, stopping: asyncio.Event) -> None:
        self._client, self._requests = client, client.requests
        self._services = client.dispatcher.services
        self._jobs = Jobs("A server's check", self._requests, self._services.calendar.now, stopping)
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def start_round(self) -> None:
        """Begin a few of the checks that are due, and wait for none of them."""
        busy = self._jobs.busy_channels()
        if self._client.is_ready() and len(busy) < _IN_A_ROUND:
            due = await checks.due(self._services)
            ours = (it for it in due if it not in busy and self._available(it))
            self._jobs.start({it: partial(self._run, it) for it in islice(ours, _IN_A_ROUND)})

    async def finish(self, seconds: float | None = _FINISHING_SECONDS) -> None:
        """Wait for the checks under way. One that is cut short is made again later."""
        await self._jobs.finish(seconds)

    def _available(self, server_id: int) -> discord.Guild | None:
        server = self._client.get_guild(server_id)
        return None if server is None or server.unavailable else server

    async def _run(self, server_id: int) -> None:
        async with self._turns:
            async with self._jobs.in_turn():
                check = await checks.claim(self._services, server_id)
            if check and (server := self._available(server_id)):
                try:
                    await self._check(server, check)
                except ERRORS as error:
                    log.warning("The check of server %d will be made again: %r", server_id, error)

    async def _check(self, server: discord.Guild, check: Check) -> None:
        async def leaders() -> set[int]:
            async with self._jobs.in_turn():
                return await checks.leaders(self._services, check)

        drop = partial(daily_post.note_left, self._services, server.id)
        await drop_leavers(self._requests, server, leaders, drop)
        async with self._jobs.in_turn():
            state = await checks.role_state(self._services, check)
        mover = _RoleMover(self._services, self._requests, server)
        role = state.role and await mover.confirmed(state.role)
        # Once it has moved, a newcomer who brings a better score for that month doesn't get it.
        settled = role is not None and role.given_for == check.month
        moved = settled or await mover.move(state._replace(role=role))
        await checks.end(self._services, check, role, moved=moved, refused=mover.refused)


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
        await checks.pause_role(self.services, chosen)
        return replace(chosen, chosen_by=None)

    async def move(self, state: RoleState) -> bool:
        """Take the role from past champions and give it to the new. Say whether all was done."""
        role, champion_ids, holders = state
        wanted = (
            {RoleHolder(role.server_id, it, role.role_id) for it in champion_ids} if role else set()
        )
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
            await checks.forget_holder(self.services, holder)
        return given

    async def _take(self, holder: RoleHolder) -> bool:
        role = self.server.get_role(holder.role_id)
        member = role and await find_member(self.requests, self.server, holder.user_id)
        if role and member and member.get_role(role.id):
            take = partial(member.remove_roles, role, reason="No longer champion")
            if not (may_give(self.server.me, role) and await self._attempt(take)):
                await checks.forget_holder_if_deleted(self.services, holder)
                return False
        await checks.forget_holder(self.services, holder)
        return True

    async def _attempt(self, request: Callable[[], Awaitable[None]]) -> bool:
        """After one refusal no more is asked, because each counts towards Discord's ban."""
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
