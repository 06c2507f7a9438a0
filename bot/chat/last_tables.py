"""Deletes an earlier table by the token that sent it."""

import asyncio
import copy
import logging

import aiohttp
import discord

from bot.chat.reply import PATIENCE_SECONDS, Sent

log = logging.getLogger(__name__)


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
