"""One player's request, with all that a screen needs to answer it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.chat import text
from bot.chat.codes import Code
from bot.chat.last_tables import LastTables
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
    last_tables: LastTables
    posted: Posted
    step_aside: Callable[[], Awaitable[None]]
    """Let the player's next requests go ahead. A screen does so before it waits for a search."""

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
    """What was typed into the moves box, if that is what this interaction submits."""
    return typed_in_form(interaction).get(MOVES_BOX)


async def with_names(send: Callable[[text.Namer], Awaitable[Result]]) -> Result:
    """Send a message that names players, or without the names if AutoMod objects to one."""
    try:
        return await send(text.name)
    except discord.HTTPException as error:
        if error.code != Code.BLOCKED_BY_AUTOMOD:
            raise
        return await send(text.nameless)
