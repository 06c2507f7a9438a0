"""Answers one interaction: in one request if that is quick enough, and always within 3 seconds."""

import asyncio
import copy
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.chat import menus
from bot.chat.codes import CLOSED_THREAD, Code
from bot.chat.message import Button, Menu, Message
from bot.errors import Busy
from bot.games.deliveries import Sent
from bot.languages import _
from solitaire.phrases import Phrase

DEFER_AFTER_SECONDS = 1.5
"""Half of Discord's limit. The rest is for the answer to be sent and to travel."""
PATIENCE_SECONDS = 15
"""A request that hangs would hold up its player for the five minutes that aiohttp allows."""
_SLOWEST_UPLOAD_BYTES_A_SECOND = 50_000
_ORIGINAL = "@original"

Answer = TypeVar("Answer")

log = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: discord.Interaction, age: float = 0) -> None:
        """`age` is how many of Discord's 3 seconds had gone before the interaction was read."""
        self.unplayed = ""
        """Typed moves to give back if the request fails."""
        self._interaction = interaction
        self._deferral: asyncio.Task[object] | None = None
        self._thinking = False
        self._choice = menus.choice_of(interaction)
        """The option that the player's menu still shows as chosen."""
        self._menu = menus.last_drawn(interaction) if self._choice else None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS - age, self._defer)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def think(self) -> None:
        """Show at once that a new private message is on its way."""
        self._defer(thinking=not self._must_clear_menu_itself)

    def acknowledge(self) -> None:
        """Answer a tap with nothing yet. Its message can then be edited after a new one is sent."""
        self._defer()

    async def send(self, message: Message) -> Sent:
        """Answer with a new message."""
        if self._must_clear_menu_itself:
            if message.attachment and self._files_need_a_direct_answer:
                return await self.edit(message)
            self._defer()
        await self.settle()
        async with _patience(message):
            sent = await self._send(message)
        await self._clear_menu()
        return sent

    async def edit(self, message: Message, mentions: discord.AllowedMentions | None = None) -> Sent:
        """Answer by replacing the message that was tapped, or with a new one if that is gone."""
        interaction, self._choice = self._interaction, None
        changes = message.to_edit()
        if mentions:
            changes["allowed_mentions"] = mentions
        await self.settle()
        try:
            async with _patience(message):
                if interaction.response.is_done():
                    edited: object = await interaction.edit_original_response(**changes)
                else:
                    await interaction.response.edit_message(**changes)
                    edited = interaction.message
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, *CLOSED_THREAD):
                raise
            return await self.send(replace(message, public=False))
        self._note_menu(message, edited)
        return Sent(interaction.token, _ORIGINAL)

    async def ask(self, form: discord.ui.Modal) -> None:
        """Answer with a form or, if that would leave a menu stuck, with a button that opens it."""
        if self._choice and self._must_clear_menu_itself:
            # Translators: The box is a form to type in.
            await self.send(
                Message(_("Tap to open the box."), [[Button(form.title, self._choice)]])
            )
            return
        await self.settle()
        if self.deferred:
            raise Busy(Phrase("I was too slow to open the box. Please tap again, or use /move."))
        await asyncio.wait_for(self._interaction.response.send_modal(form), PATIENCE_SECONDS)
        await self._clear_menu()

    async def make_way_for_public(self) -> None:
        """A deferral is private. Until it is filled in, a follow-up would only take its place.

        It then stays, because Discord shows the follow-up as an answer to it.
        """
        await self.settle()
        if self._thinking:
            # Translators: It is said in private, just before a public message appears.
            await self.send(Message(_("Here it comes.")))

    async def settle(self) -> None:
        """Call off the deferral, or wait for it if it has begun, so that two answers can't race."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    @property
    def _must_clear_menu_itself(self) -> bool:
        """Whether no earlier token can clear the menu. This one can, but only if it defers."""
        return self._choice is not None and self._menu is None

    @property
    def _files_need_a_direct_answer(self) -> bool:
        """Whether a follow-up may have no file here, and the tapped message can take its place."""
        interaction = self._interaction
        private = interaction.message is not None and interaction.message.flags.ephemeral
        return (
            private and bool(interaction.guild_id) and not interaction.app_permissions.attach_files
        )

    async def _clear_menu(self) -> None:
        interaction, chosen, self._choice = self._interaction, self._choice, None
        if chosen is None or interaction.message is None:
            return
        if menus.last_drawn(interaction) != self._menu:
            return  # The message has been redrawn since, and must not get its old controls back.
        if self._menu is None:
            menus.note(interaction, interaction.message.id)
        if drawn := menus.last_drawn(interaction):
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await menus.clear(interaction, drawn)

    def _note_menu(self, message: Message, shown: object, *, follow_up: bool = False) -> None:
        if not isinstance(shown, discord.Message):
            return
        if any(isinstance(row, Menu) for row in message.rows):
            menus.note(self._interaction, shown.id, follow_up=follow_up)
        else:
            menus.forget(self._interaction, shown.id)

    def _defer(self, *, thinking: bool = False) -> None:
        if self._deferral is None:
            # A button is deferred without a trace, which leaves open whether to edit or to send.
            self._thinking = thinking or self._interaction.message is None
            deferring = self._interaction.response.defer(ephemeral=True, thinking=self._thinking)
            self._deferral = asyncio.create_task(asyncio.wait_for(deferring, PATIENCE_SECONDS))

    async def _send(self, message: Message) -> Sent:
        interaction = self._interaction
        if not interaction.response.is_done():
            answer = await interaction.response.send_message(
                **message.to_send(), ephemeral=not message.public
            )
            self._note_menu(message, answer.resource)
            return Sent(interaction.token, _ORIGINAL, answer.message_id)
        if not self._thinking:
            return await self._follow_up(message)
        if message.public:
            await self.make_way_for_public()
            return await self._follow_up(message)
        self._note_menu(message, await interaction.edit_original_response(**message.to_edit()))
        self._thinking = False
        return Sent(interaction.token, _ORIGINAL)

    async def _follow_up(self, message: Message) -> Sent:
        followup = self._interaction.followup
        posted = await followup.send(**message.to_send(), ephemeral=not message.public, wait=True)
        self._note_menu(message, posted, follow_up=True)
        return Sent(self._interaction.token, str(posted.id), posted.id)


async def with_uploads(send: Callable[[bool], Awaitable[Answer]]) -> Answer:
    """Send a message that may have a file, or without one where Discord limits uploads."""
    try:
        return await send(True)
    except discord.HTTPException as error:
        if error.code != Code.UPLOADS_LIMITED:
            raise
        return await send(False)


def _patience(message: Message) -> asyncio.Timeout:
    size = len(message.attachment.content) if message.attachment else 0
    return asyncio.timeout(PATIENCE_SECONDS + size / _SLOWEST_UPLOAD_BYTES_A_SECOND)


async def delete_earlier(interaction: discord.Interaction, sent: Sent) -> None:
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
