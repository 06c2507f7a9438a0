"""Notices which servers have added or removed the bot, and greets a new one."""

import logging
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.failures import ERRORS
from bot.chat.pacing import own_shards
from bot.chat.reply import with_uploads
from bot.features.server import messages, service
from bot.languages import speaking

log = logging.getLogger(__name__)


class Roster:
    """Keeps the stored list of the bot's servers in step with the gateway's."""

    def __init__(self, client: Client) -> None:
        self._client, self._services = client, client.services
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


async def welcome(client: Client, server: discord.Guild) -> None:
    """Post in the system channel, or else the first where the bot may. It is tried only once."""
    channel = next(filter(_may_post, [server.system_channel, *server.text_channels]), None)
    if channel is None:
        log.info("Server %d added the bot, which may post in none of its channels.", server.id)
        return

    async def send(uploads: bool) -> None:
        message = messages.welcome(picture=uploads and client.may_attach_in(channel.id))
        await client.requests.make(partial(channel.send, **message.to_send()))

    log.info("Server %d added the bot.", server.id)
    try:
        with speaking(await client.language_of(server.id)):
            await with_uploads(send)
    except ERRORS as error:
        log.warning("The welcome wasn't posted in server %d: %s", server.id, error)


def _may_post(channel: discord.TextChannel | None) -> bool:
    return channel is not None and channel.permissions_for(channel.guild.me).send_messages
