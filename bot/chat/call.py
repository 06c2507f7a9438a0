"""One player's request, with all that a screen needs to answer it."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.chat import text
from bot.chat.codes import Code
from bot.chat.message import MOVES_BOX
from bot.chat.posted import Posted
from bot.chat.reply import Reply
from bot.play.house import House
from bot.play.visitors import Visitor

Result = TypeVar("Result")


@dataclass(frozen=True)
class Call:
    interaction: discord.Interaction
    house: House
    visitor: Visitor
    reply: Reply
    posted: Posted
    step_aside: Callable[[], Awaitable[None]]
    """Let the player's next requests go ahead. A screen does so before it waits for a search."""
    arrived: float = field(default_factory=time.monotonic)

    @asynccontextmanager
    async def searching_for_game(self) -> AsyncIterator[None]:
        """Step aside while a new game is found and shown. No line is played meanwhile."""
        with self.house.deliveries.awaiting(self.visitor.id):
            await self.step_aside()
            yield

    @property
    def server(self) -> discord.Guild | None:
        """Only if the bot is in it. `interaction.guild` is a stub where just the player is."""
        return self.interaction.client.get_guild(self.interaction.guild_id or 0)

    @property
    def may_attach(self) -> bool:
        return self.visitor.server_id is None or self.interaction.app_permissions.attach_files

    @property
    def on_public_message(self) -> bool:
        message = self.interaction.message
        return message is not None and not message.flags.ephemeral


def visitor_of(interaction: discord.Interaction) -> Visitor:
    user = interaction.user
    return Visitor(
        id=user.id,
        name=user.global_name or user.name,
        channel_id=interaction.channel_id,
        server_id=interaction.guild_id,
        nickname=user.nick if isinstance(user, discord.Member) else None,
    )


def typed_in_form(interaction: discord.Interaction) -> dict[str, str]:
    """What each box of a submitted form holds, by its `custom_id`."""
    if interaction.type is not discord.InteractionType.modal_submit:
        return {}
    submitted: Any = interaction.data
    boxes = (label["component"] for label in submitted["components"])
    return {box["custom_id"]: box["value"] for box in boxes}


def typed_line(interaction: discord.Interaction) -> str | None:
    """The moves that this interaction submits, by `/move` or by the moves box."""
    if interaction.type is discord.InteractionType.application_command:
        typed: str | None = interaction.namespace.moves
        return typed
    return typed_in_form(interaction).get(MOVES_BOX)


async def with_names(send: Callable[[text.Namer], Awaitable[Result]]) -> Result:
    """Send a message that names players, or without the names if AutoMod objects to one."""
    try:
        return await send(text.name)
    except discord.HTTPException as error:
        if error.code != Code.BLOCKED_BY_AUTOMOD:
            raise
        return await send(text.nameless)
