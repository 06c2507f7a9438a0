"""Notices which servers have added or removed the bot."""

import logging

import discord

from bot.chat.client import Client
from bot.chat.shards import own_shards
from bot.features.server import service
from bot.features.server.jobs.welcome import welcome
from bot.games.services import Services

log = logging.getLogger(__name__)


class Roster:
    """Keeps the stored list of the bot's servers in step with the gateway's."""

    def __init__(self, client: Client, services: Services) -> None:
        self._client, self._services = client, services
        self._checked: set[int] | None = None
        self._before_break: dict[int, list[discord.Guild]] = {}
        """Each shard's servers, as they were when it last lost its connection."""
        self._left: set[int] = set()
        """Servers that have removed the bot, and that discord.py still lists."""
        client.event(self.on_guild_remove)
        client.event(self.on_guild_join)
        client.event(self.on_guild_available)
        client.event(self.on_shard_disconnect)
        client.event(self.on_shard_connect)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_break[shard_id] = [it for it in self._client.guilds if it.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """Find the servers that removed the bot during a break that couldn't be resumed.

        Discord has just listed the shard's servers, also those in an outage. discord.py makes a
        new object for each of them, and keeps its old object for any that is missing.
        """
        before = self._before_break.pop(shard_id, [])
        self._left |= {it.id for it in before if self._client.get_guild(it.id) is it}

    async def on_guild_join(self, server: discord.Guild) -> None:
        """Greet a server that has added the bot. Discord doesn't send this at a connection."""
        self._left.discard(server.id)
        await welcome(self._client, server)

    async def on_guild_available(self, server: discord.Guild) -> None:
        self._left.discard(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        """Forget a server that has removed the bot. Discord doesn't send this for an outage."""
        await self._forget(server.id)

    async def check(self) -> None:
        """Find the servers that removed the bot while it was away."""
        if not (self._client.is_ready() and self._client.user) or self._present() == self._checked:
            return
        present = self._present()
        known = await service.note_present(self._services, present, self._client.user.id)
        for server_id in filter(own_shards(self._client).serve, known - present):
            await self._forget(server_id)
        self._checked = present

    def _present(self) -> set[int]:
        """Return the ids of the bot's servers, also those in an outage."""
        return {server.id for server in self._client.guilds} - self._left

    async def _forget(self, server_id: int) -> None:
        log.info("Server %d removed the bot. Its settings and nicknames are deleted.", server_id)
        await service.forget(self._services, server_id)
