"""Posts a challenge's card where everyone can see it, or says why it can't."""

import asyncio
from typing import Any

import discord

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.reply import PATIENCE_SECONDS
from bot.play.challenge_cards import Card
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


def mentions(card: Card) -> discord.AllowedMentions:
    """An edit pings nobody, but it needs these too, or the card is no longer highlighted."""
    return discord.AllowedMentions(users=[discord.Object(card.rival.id)] if card.rival else False)


async def post(call: Call, card: Message, pings: discord.AllowedMentions) -> discord.Message:
    """Call it after `Reply.make_way_for_public`.

    The message is always a new one, since a mention in an edit pings nobody.
    """
    interaction = call.interaction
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
    return posted


async def correct(posted: discord.Message, card: Message, pings: discord.AllowedMentions) -> None:
    """Edit a card that `post` has just returned, with the token that sent it."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        await posted.edit(**card.to_edit(), allowed_mentions=pings)
