"""What the gateway says of a server: what it allows, and whether it has the bot."""

import logging

import discord

from bot.chat.shards import on_own_shards
from bot.play import servers
from bot.play.house import House
from bot.store.records import Announcement, Post

log = logging.getLogger(__name__)


def may_ping(role: discord.Role, channel: discord.abc.GuildChannel) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


def may_ping_for(client: discord.Client, announcement: Announcement) -> bool:
    server = client.get_guild(announcement.server_id)
    role = server and server.get_role(announcement.role_id or 0)
    channel = server and server.get_channel(announcement.channel_id)
    return bool(role and channel and may_ping(role, channel))


def may_attach(client: discord.Client, post: Post) -> bool:
    """Of a channel that the bot hasn't been told about, Discord's answer will say more."""
    server = client.get_guild(post.server_id)
    channel = server and server.get_channel(post.channel_id)
    return not channel or channel.permissions_for(channel.guild.me).attach_files


class Roster:
    """Keeps the stored list of the bot's servers in step with the gateway's."""

    def __init__(self, client: discord.Client, house: House) -> None:
        self._client, self._house = client, house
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
        self._left.discard(server.id)

    async def on_guild_available(self, server: discord.Guild) -> None:
        self._left.discard(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        """An outage is another event."""
        await self._forget(server.id)

    async def check(self) -> None:
        """Find those that removed the bot while it was away. The client must be ready."""
        if self._client.user is None or self._present() == self._checked:
            return
        bot_id, known = self._client.user.id, await servers.joined(self._house)
        present = self._present()
        if joined := [it for it in present if known.get(it) != bot_id]:
            await servers.note_joined(self._house, joined, bot_id)
        for server_id in known.keys() - present:
            # Started with another bot's token by mistake, it must not wipe this one's servers.
            if known[server_id] in (bot_id, None) and on_own_shards(self._client, server_id):
                await self._forget(server_id)
        self._checked = present

    def _present(self) -> set[int]:
        """With those in an outage, which Discord lists as unavailable."""
        return {server.id for server in self._client.guilds} - self._left

    async def _forget(self, server_id: int) -> None:
        log.info("Server %d removed the bot. Its post and nicknames are deleted.", server_id)
        await servers.forget(self._house, server_id)
