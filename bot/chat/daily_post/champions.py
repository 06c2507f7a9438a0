"""Asks Discord whether a champion is still in the server, which takes no privileged intent."""

from datetime import date

import discord

from bot.chat.codes import Code
from bot.chat.jobs import Jobs
from bot.chat.pacing import Requests
from bot.play import announcing, bulletins
from bot.play.house import House


class Champions:
    def __init__(self, client: discord.Client, house: House, requests: Requests) -> None:
        self._client, self._house, self._requests = client, house, requests

    async def check(self, jobs: Jobs, server_id: int, month: date) -> bool:
        """Take those who have left off the server's boards, and say whether the bot could ask."""
        asked: set[int] = set()
        while server := self._client.get_guild(server_id):
            async with jobs.in_turn():
                rows = await bulletins.champions(self._house, server_id, month)
            players = {row.entry.player_id for row in rows} - asked
            asked |= players
            left = [it for it in players if await self._has_left(server, it)]
            if not left:
                return True
            for player_id in left:  # Then the next best is asked after.
                await announcing.note_left(self._house, server_id, player_id)
        return False

    async def _has_left(self, server: discord.Guild, player_id: int) -> bool:
        try:
            await self._requests.make(lambda: server.fetch_member(player_id))
        except discord.NotFound as error:
            if error.code not in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER):
                raise
            return True
        return False
