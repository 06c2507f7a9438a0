"""Mends a shared table's message where no tap did: after a crash, a lost edit or a deletion."""

import asyncio
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.jobs import Jobs
from bot.chat.message import Message
from bot.chat.pacing import Failure, failure_of
from bot.chat.shards import on_own_shards
from bot.features.together import service
from bot.features.together.service import SharedTable
from bot.games import shared_games
from bot.languages import speaking
from bot.table.shared_edits import show


class Mender:
    def __init__(self, client: Client, stopping: asyncio.Event) -> None:
        self._client, self._services = client, client.dispatcher.services
        clock = self._services.calendar.now
        self.jobs = Jobs("An edit of a shared table", client.requests, clock, stopping)

    async def start_round(self) -> None:
        """Begin the edits that are due, and wait for none of them."""
        if self._client.is_ready():
            self.jobs.start(
                {
                    it.channel_id: partial(self._mend, it)
                    for it in await service.unshown(self._services)
                    if it.channel_id and on_own_shards(self._client, it.server_id or 0)
                }
            )

    async def _mend(self, posted: SharedTable) -> None:
        assert posted.server_id
        assert posted.channel_id
        assert posted.message_id
        channel = self._client.get_partial_messageable(posted.channel_id)
        message = channel.get_partial_message(posted.message_id)

        async def edit(new: Message) -> None:
            await self._client.requests.make(lambda: message.edit(**new.to_edit()))

        async with self.jobs.in_turn():
            table = await shared_games.newest(self._services, posted.game_id)
        try:
            with speaking(await self._client.language_of(posted.server_id)):
                await show(
                    self._services, table, message.id, edit, may_attach=self._may_attach(posted)
                )
        except discord.NotFound:
            await service.note_gone(self._services, posted)
        except discord.HTTPException as error:
            if failure_of(error) is not Failure.REFUSED:
                raise
            await service.note_refused(self._services, posted)

    def _may_attach(self, posted: SharedTable) -> bool:
        server = self._client.get_guild(posted.server_id or 0)
        channel = server and server.get_channel_or_thread(posted.channel_id or 0)
        return not channel or channel.permissions_for(channel.guild.me).attach_files
