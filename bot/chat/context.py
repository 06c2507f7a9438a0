"""One player's request, with all that a handler needs to answer it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord

from bot.chat import text
from bot.chat.connecting import invite_url
from bot.chat.failures import Code
from bot.chat.ids import SEPARATOR
from bot.chat.message import MOVES_BOX, Attachment, Extras, Illustrated, Message
from bot.chat.reply import Reply, Sent, with_uploads
from bot.chat.second_taps import RecentPosts, SecondTaps
from bot.errors import NotJoined
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView
from bot.languages import Language
from bot.store.records.games import Display
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

_NOBODY_HERE = Phrase(
    "Nobody else can see this chat. Try that in a server, "
    "or add me to your apps and try it in a DM with a friend."
)
# Translators: Name the permissions as Discord does in your language.
ONLY_PRIVATE = Phrase(
    "Only you would see that here. Try another channel or a DM with a friend. "
    "A moderator can allow you Send Messages and Use External Apps, or add me to this server."
)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Context:
    interaction: discord.Interaction
    services: Services
    user: User
    reply: Reply
    posted: RecentPosts
    second_taps: SecondTaps
    step_aside: Callable[[], Awaitable[None]]
    """Let the player's next requests go ahead. A handler does so before it waits for a search."""
    free_slot: Callable[[], None]
    """Let another player's request start. This player's next requests still wait for this one."""
    language: Language
    """The player's."""
    server_language: Language | None
    """None in a DM, and in a server that has no language of its own."""
    extras: Sequence[Callable[["Context", GameView, Extras], Awaitable[Extras]]]
    """How each feature adds to a finished table."""
    arrived: float
    """When the request was read, by `time.monotonic`."""

    @property
    def server(self) -> discord.Guild | None:
        """The server, if the bot is in it. Elsewhere `interaction.guild` is only a stub."""
        return self.interaction.client.get_guild(self.interaction.guild_id or 0)

    @property
    def public_language(self) -> Language:
        """The language of a message that others can read."""
        return self.server_language or replace(self.language, spoken=False)

    @property
    def may_attach(self) -> bool:
        return self.user.server_id is None or self.interaction.app_permissions.attach_files

    @property
    def on_public_message(self) -> bool:
        message = self.interaction.message
        return message is not None and not message.flags.ephemeral

    @property
    def tapped_id(self) -> str:
        """The id of the button, the menu's option or the form that was used."""
        tapped: Any = self.interaction.data
        chosen: list[str] = tapped.get("values", [])
        if tapped.get("component_type") == discord.ComponentType.select.value:
            return chosen[0]
        return SEPARATOR.join([tapped["custom_id"], *chosen])  # A role or a member was chosen.

    async def show(self, answer: Callable[[Message], Awaitable[Sent]], screen: Illustrated) -> None:
        """Answer in private with a message and its picture, or in words where that can't be."""

        async def send(uploads: bool) -> Sent:
            if uploads and screen.display is Display.PICTURE:
                png = await asyncio.to_thread(screen.draw)
                # A direct, private answer isn't bound by the channel's permissions. A late one is.
                if self.may_attach or not self.reply.deferred:
                    picture = Attachment(screen.file_name, png, screen.alt_text)
                    return await answer(replace(screen.message, attachment=picture))
            return await answer(replace(screen.message, text=screen.in_words))

        await with_uploads(send)

    def manager(self) -> discord.Member:
        """Return the user, if they manage this server and the bot is in it. Refuse anyone else."""
        interaction, member = self.interaction, self.interaction.user
        if self.server is None:
            raise NotJoined(invite_url(interaction.application_id, interaction.guild_id))
        if self.server.unavailable or not isinstance(member, discord.Member):
            raise Refusal(
                "Discord can't tell me about this server just now. Please try again soon."
            )
        # Checked here as well as by Discord, since a server can open any command to anyone.
        if not interaction.permissions.manage_guild:
            raise Refusal("Only members with the Manage Server permission can do that.")
        return member

    async def with_spares(
        self, start: Callable[[], Awaitable[GameView]], *, think: bool = True
    ) -> GameView:
        """Start a game that may take a spare. If it must wait, `think` shows that it is coming."""

        def on_wait() -> None:
            self.free_slot()  # The player keeps their turn, so they wait for one search at most.
            if think:
                self.reply.think()

        return await self.services.spares.wait_for(start, on_wait)

    def check_can_be_public(self) -> None:
        """Refuse to start something for several players where only one would see it."""
        interaction = self.interaction
        if interaction.context.dm_channel:
            raise Refusal(_NOBODY_HERE)
        if interaction.guild_id is None or interaction.is_guild_integration() or self.server:
            return
        allowed, in_thread = (
            interaction.permissions,
            isinstance(interaction.channel, discord.Thread),
        )
        may_post = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        if not (may_post and allowed.use_external_apps):
            raise Refusal(ONLY_PRIVATE)


def user_of(interaction: discord.Interaction) -> User:
    user = interaction.user
    return User(
        id=user.id,
        name=user.global_name or user.name,
        channel_id=interaction.channel_id,
        server_id=interaction.guild_id,
        nickname=user.nick if isinstance(user, discord.Member) else None,
        moderator=interaction.permissions.manage_messages,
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
