"""Edits or deletes a message other than by answering a tap on it.

A token may touch only what it sent or updated, and lasts 15 minutes. So the latest is kept for each
message. One use is to clear a menu's choice: until then, Discord won't send that choice again.
"""

import asyncio
import copy
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.message import Menu, Message, controls_of

_TOKEN_LIFE = timedelta(minutes=14)
_MOST_MESSAGES = 5_000


class _Token(NamedTuple):
    value: str
    issued_at: datetime
    follow_up: bool


@dataclass
class _Known:
    token: _Token | None = None
    controls: int | None = None
    """A hash of the ids of the controls that the message was last given."""
    clearing: asyncio.Lock = field(default_factory=asyncio.Lock)


class EarlierMessages:
    """Each method's `interaction` is the one being answered. Only `can_reach` checks the token."""

    def __init__(self) -> None:
        self._known: LRUCache[int, _Known] = LRUCache(_MOST_MESSAGES)

    def keep_token(
        self, interaction: discord.Interaction, message_id: int, *, follow_up: bool = False
    ) -> None:
        token = _Token(interaction.token, interaction.created_at, follow_up)
        self._of(message_id).token = token

    def can_reach(self, interaction: discord.Interaction, message_id: int) -> bool:
        token = self._of(message_id).token
        return token is not None and interaction.created_at - token.issued_at < _TOKEN_LIFE

    @asynccontextmanager
    async def editing(self, message_id: int, new: Message) -> AsyncIterator[None]:
        """Wrap an edit, so that no clearing of a menu puts the old controls back after it."""
        known = self._of(message_id)
        async with known.clearing:
            known.controls = _hash(
                it for row in new.rows for it in ([row] if isinstance(row, Menu) else row)
            )
        try:
            yield
        except BaseException:
            known.controls = None
            raise

    async def edit(self, interaction: discord.Interaction, message_id: int, new: Message) -> None:
        async with self.editing(message_id, new):
            await self._edit(interaction, message_id, **new.to_edit())

    async def delete(self, interaction: discord.Interaction, message_id: int) -> None:
        match self._holder(interaction, message_id):
            case discord.Webhook() as hook:
                await hook.delete_message(message_id)
            case earlier:
                await earlier.delete_original_response()

    async def clear_menu(self, interaction: discord.Interaction) -> None:
        """Give the tapped message the same controls again, unless it has been given others."""
        message = interaction.message
        assert message
        known = self._of(message.id)
        async with known.clearing:
            if known.controls in (None, _hash(it for row in controls_of(message) for it in row)):
                same = discord.ui.View.from_message(message)
                same.stop()
                await self._edit(interaction, message.id, view=same)

    async def _edit(self, interaction: discord.Interaction, message_id: int, **parts: Any) -> None:
        match self._holder(interaction, message_id):
            case discord.Webhook() as hook:
                await hook.edit_message(message_id, **parts)
            case earlier:
                await earlier.edit_original_response(**parts)

    def _holder(
        self, interaction: discord.Interaction, message_id: int
    ) -> discord.Webhook | discord.Interaction:
        """Return what discord.py needs to use a message's token."""
        token = self._of(message_id).token
        assert token
        if token.follow_up:
            app, client = interaction.application_id, interaction.client
            return discord.Webhook.partial(app, token.value, client=client)
        # discord.py reaches a first answer only through its interaction, of which a token is left.
        earlier = copy.copy(interaction)
        earlier.token = token.value
        return earlier

    def _of(self, message_id: int) -> _Known:
        return self._known.setdefault(message_id, _Known())


def _hash(controls: Iterable[Any]) -> int:
    return hash(tuple(it.custom_id for it in controls))
