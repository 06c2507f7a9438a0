"""Posts a challenge's card where everyone can see it, or says why it can't."""

import asyncio
from typing import Any

import discord

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.reply import PATIENCE_SECONDS
from solitaire.errors import Refusal

_NOBODY_HERE = (
    "Nobody else can see this chat, so I made no challenge. Use /challenge in a server, "
    "or add me to your apps and use it in a DM with a friend."
)
_ONLY_PRIVATE = (
    "Discord would show the card only to you here, so I made no challenge. Try another channel "
    "or a DM with your friend. A moderator can allow you Send Messages and Use External Apps, "
    "or add me to this server."
)


def check_can_be_public(call: Call) -> None:
    interaction = call.interaction
    if interaction.context.dm_channel:
        raise Refusal(_NOBODY_HERE)
    if interaction.guild_id is None or interaction.is_guild_integration() or call.server:
        return
    allowed, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_post = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    if not (may_post and allowed.use_external_apps):
        raise Refusal(_ONLY_PRIVATE)


async def post(call: Call, card: Message, pinged_id: int | None) -> int:
    """Call it after `Reply.make_way_for_public`. It returns the message's id.

    The message is always a new one, since a mention in an edit pings nobody.
    """
    interaction = call.interaction
    pings = discord.AllowedMentions(users=[discord.Object(pinged_id)] if pinged_id else False)
    parts: dict[str, Any] = card.to_send() | {"allowed_mentions": pings}
    async with asyncio.timeout(PATIENCE_SECONDS):
        if interaction.response.is_done():
            posted: object = await interaction.followup.send(**parts, wait=True)
        else:
            posted = (await interaction.response.send_message(**parts)).resource
        assert isinstance(posted, discord.Message)
        if posted.flags.ephemeral:  # Discord has the last word on that.
            await posted.delete()
            raise Refusal(_ONLY_PRIVATE)
    return posted.id
