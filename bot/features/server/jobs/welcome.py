"""Posts the one message with which the bot greets a server that has just added it."""

import logging
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.pacing import ERRORS
from bot.chat.reply import with_uploads
from bot.features.server import messages
from bot.languages import speaking

log = logging.getLogger(__name__)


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
