"""Answers one interaction: in one request if that is quick enough, and always within 3 seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import discord

from bot.chat.earlier import EarlierMessages
from bot.chat.failures import CLOSED_THREAD, ERRORS, Code
from bot.chat.mentions import with_mentions
from bot.chat.message import Button, Message
from bot.errors import Busy
from bot.languages import _

DEFER_AFTER_SECONDS = 1.5
"""Half of Discord's limit. The rest is for the answer to be sent and to travel."""
PATIENCE_SECONDS = 15
"""A request that hangs would hold up its player for the five minutes that aiohttp allows."""
_SLOWEST_UPLOAD_BYTES_A_SECOND = 50_000
_ON_TAPPED_MESSAGE = (
    None,
    discord.InteractionResponseType.deferred_message_update,
    discord.InteractionResponseType.message_update,
)

Answer = TypeVar("Answer")

log = logging.getLogger(__name__)


class Sent(NamedTuple):
    message_id: int
    public: bool
    """Discord has the last word on that: slowmode, for one, can make an answer private."""


class Reply:
    def __init__(
        self, interaction: discord.Interaction, earlier: EarlierMessages, age: float
    ) -> None:
        """`age` is how many of Discord's 3 seconds had gone before the interaction was read."""
        self.unplayed = ""
        """Typed moves to give back if the request fails."""
        self._interaction, self._earlier = interaction, earlier
        self._deferral: asyncio.Task[object] | None = None
        self._thinking = False
        self._choice = _choice_of(interaction)
        """The option that the player's menu still shows as chosen."""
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
        message = self._with_mentions(message)
        if self._must_clear_menu_itself:
            if message.attachment and self._files_need_a_direct_answer:
                return await self.edit(message)
            self._defer()
        await self.settle()
        if tapped := self._interaction.response.is_done() and self._tapped_message:
            self._earlier.keep_token(self._interaction, tapped.id)
        async with _patience(message):
            sent = await self._send(message)
        await self._clear_menu()
        return sent

    async def edit(self, message: Message) -> Sent:
        """Answer by replacing the message that was tapped, or with a new one if that is gone."""
        interaction, self._choice = self._interaction, None
        changes = self._with_mentions(message).to_edit()
        try:
            async with self._editing(message):
                await self.settle()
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
        return self._keep(edited)

    def can_reach(self, message_id: int) -> bool:
        """Whether an earlier answer can still be edited or deleted."""
        return self._earlier.can_reach(self._interaction, message_id)

    async def edit_earlier(self, message_id: int, message: Message) -> None:
        """Edit an earlier answer that `can_reach`."""
        async with _patience(message):
            await self._earlier.edit(self._interaction, message_id, message)

    async def delete_earlier(self, message_id: int) -> None:
        """Delete an earlier answer if that can be done. Otherwise it stays."""
        try:
            if self.can_reach(message_id):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._earlier.delete(self._interaction, message_id)
        except ERRORS as error:
            log.debug("An earlier message could not be removed (%s).", type(error).__name__)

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
            raise Busy("I was too slow to open the box. Please tap again, or use /move.")
        await asyncio.wait_for(self._interaction.response.send_modal(form), PATIENCE_SECONDS)
        await self._clear_menu()

    async def make_way_for_public(self) -> None:
        """Fill in a private deferral, whose place a public follow-up would otherwise take.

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
        tapped = self._interaction.message
        return self._choice is not None and tapped is not None and not self.can_reach(tapped.id)

    @property
    def _tapped_message(self) -> discord.Message | None:
        """The message that was tapped, unless the first answer was a new one."""
        on_it = self._interaction.response.type in _ON_TAPPED_MESSAGE and not self._thinking
        return self._interaction.message if on_it else None

    @property
    def _files_need_a_direct_answer(self) -> bool:
        """Whether a follow-up may have no file here, and the tapped message can take its place."""
        interaction = self._interaction
        private = interaction.message is not None and interaction.message.flags.ephemeral
        return (
            private and bool(interaction.guild_id) and not interaction.app_permissions.attach_files
        )

    async def _clear_menu(self) -> None:
        stuck = self._choice is not None and not self._must_clear_menu_itself
        self._choice = None
        if stuck:
            with suppress(*ERRORS):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._earlier.clear_menu(self._interaction)

    def _editing(self, message: Message) -> AbstractAsyncContextManager[None]:
        tapped = self._tapped_message
        return self._earlier.editing(tapped.id, message) if tapped else nullcontext()

    def _keep(self, answer: object, *, follow_up: bool = False) -> Sent:
        assert isinstance(answer, discord.Message)
        self._earlier.keep_token(self._interaction, answer.id, follow_up=follow_up)
        return Sent(answer.id, not answer.flags.ephemeral)

    def _with_mentions(self, message: Message) -> Message:
        client: Any = self._interaction.client
        return with_mentions(message, client.mentions)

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
            return self._keep(answer.resource)
        if not self._thinking:
            return await self._follow_up(message)
        if message.public:
            await self.make_way_for_public()
            return await self._follow_up(message)
        filled = await interaction.edit_original_response(**message.to_edit())
        self._thinking = False
        return self._keep(filled)

    async def _follow_up(self, message: Message) -> Sent:
        followup = self._interaction.followup
        posted = await followup.send(**message.to_send(), ephemeral=not message.public, wait=True)
        return self._keep(posted, follow_up=True)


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


def _choice_of(interaction: discord.Interaction) -> str | None:
    """Return the value of the option that was chosen, or None if no menu was used."""
    values = dict(interaction.data or {}).get("values")
    return values[0] if isinstance(values, list) else None
