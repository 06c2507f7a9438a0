"""Remembers each player's latest table, so that a typed move can clear it away."""

import asyncio
import copy
import logging
from collections import OrderedDict
from datetime import datetime, timedelta
from typing import NamedTuple

import aiohttp
import discord

from bot.chat.reply import PATIENCE_SECONDS, Sent

log = logging.getLogger(__name__)

_TOKEN_LIFE = timedelta(minutes=14)
_MOST_PLAYERS = 2_000


class LastTable(NamedTuple):
    game_id: str
    sent: Sent
    at: datetime


class LastTables:
    """Holds tokens and not interactions, which are some fifty times the size. Nothing is stored."""

    def __init__(self) -> None:
        self._by_player: OrderedDict[int, LastTable] = OrderedDict()

    def note(self, player_id: int, table: LastTable) -> None:
        self._by_player[player_id] = table
        self._by_player.move_to_end(player_id)
        if len(self._by_player) > _MOST_PLAYERS:
            self._by_player.popitem(last=False)

    def forget(self, player_id: int) -> None:
        self._by_player.pop(player_id, None)

    def find(self, player_id: int, game_id: str, now: datetime) -> Sent | None:
        """The player's latest table, if it shows this game and its token still works."""
        table = self._by_player.get(player_id)
        # Either way round, in case the clock has been set back.
        usable = table and table.game_id == game_id and abs(now - table.at) < _TOKEN_LIFE
        return table.sent if table and usable else None


async def remove(interaction: discord.Interaction, sent: Sent) -> None:
    """Delete an earlier table. If that fails it stays, and its buttons only redraw it."""
    try:
        await asyncio.wait_for(_delete(interaction, sent), PATIENCE_SECONDS)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.debug("An earlier table could not be removed (%s).", type(error).__name__)


async def _delete(interaction: discord.Interaction, sent: Sent) -> None:
    if sent.message.isdecimal():
        app, client = interaction.application_id, interaction.client
        hook = discord.Webhook.partial(app, sent.token, client=client)
        await hook.delete_message(int(sent.message))
    else:
        # discord.py reaches a first answer only through its interaction, of which a token is left.
        earlier = copy.copy(interaction)
        earlier.token = sent.token
        await earlier.delete_original_response()
