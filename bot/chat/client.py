"""The connection to Discord."""

import logging
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.http import Route

from bot.chat import tries
from bot.chat.connecting import LONGEST_WAIT_SECONDS, invite_url, wait_of
from bot.chat.context import Context
from bot.chat.dispatcher import Dispatcher
from bot.chat.failures import ERRORS, Code
from bot.chat.pacing import Requests
from bot.chat.router import Routes
from bot.chat.translator import Translator
from bot.languages import Language, for_locale
from solitaire.errors import Refusal

log = logging.getLogger(__name__)

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_CHANNEL = discord.AppCommandOptionType.channel
_ENTRY_POINT = 4
"""The type of the command that launches an Activity, which discord.py has no name for."""


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        dispatcher: Dispatcher,
        routes: Routes,
        shard_count: int | None,
        shard_ids: list[int] | None,
        proxy: str | None,
    ) -> None:
        trace = tries.trace()
        trace.on_request_end.append(self._note_time)
        options: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=trace,
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
            proxy=proxy,
            **options,
        )
        self.dispatcher, self.services = dispatcher, dispatcher.services
        self.mentions: dict[str, str] = {}
        """Each command's mention by its name, once Discord has taken the commands."""
        self._routes = routes
        self.requests = Requests(self)
        self.tree = _Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for command in routes.commands:
            self.tree.add_command(command)

    @property
    def connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    @property
    def invite_url(self) -> str:
        return invite_url(self.application_id or 0)

    async def setup_hook(self) -> None:
        try:
            ids = await self.tree.publish()
            self.mentions = {name: f"</{name}:{number}>" for name, number in ids.items()}
        except discord.RateLimited as error:
            log.warning(
                "Discord takes no commands for %s. Running with those it has. "
                "If any are missing or outdated, restart after that.",
                wait_of(error),
            )
        except discord.HTTPException as error:
            if error.code != Code.TOO_MANY_COMMANDS_TODAY:
                raise
            log.warning("Discord takes no more new commands today. Running with those it has.")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _TAPS:
            if game_id := self._routes.game_tapped(interaction):  # Whatever then comes of the tap.
                self.services.last_tables.note_use(interaction.user.id, game_id)
            await self.dispatcher.serve(interaction, self._routes.follow)

    async def language_of(self, server_id: int, asked_in: str | None = None) -> Language:
        """Return the language of a server's public messages, for work that nobody tapped for.

        If the server has none, it is the one that the message was `asked_in`, or else English.
        """
        server = self.get_guild(server_id)
        known = server if server and not server.unavailable else None
        locale = known.preferred_locale.value if known else None
        features = known.features if known else ()
        own = await self.services.languages.of_server(server_id, locale, features)
        return own or for_locale(locale, asked_in)

    def may_attach_in(self, channel_id: int) -> bool:
        """Say whether the bot may send files in a channel. In an unknown one, it tries."""
        channel = self.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return channel.permissions_for(channel.guild.me).attach_files
        return True

    async def check_time(self) -> None:
        """Ask Discord anything, for the time on its answer. The machine may have been asleep."""
        with suppress(*ERRORS):
            await self.requests.make(self.application_info)

    async def _note_time(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if written := end.response.headers.get("Date"):
            self.dispatcher.discord_clock.note_present(parsedate_to_datetime(written))


class _Tree(app_commands.CommandTree[Client]):
    async def publish(self) -> dict[str, int]:
        """Replace the app's commands, except for that of Activities, and return their ids."""
        translator = Translator()
        await self.set_translator(translator)
        try:
            return {it.name: it.id for it in await self.sync()}
        except discord.HTTPException as error:
            if error.code != Code.ENTRY_POINT_LEFT_OUT:
                raise
            # A tree can't hold such a command, so it is sent back just as Discord describes it.
            http, app = self.client.http, self.client.application_id or 0
            # discord.py's own way to list commands would leave out its translations.
            listing = Route("GET", "/applications/{application_id}/commands", application_id=app)
            listed = await http.request(listing, params={"with_localizations": "true"})
            kept = [it for it in listed if it["type"] == _ENTRY_POINT]
            ours = [await it.get_translated_payload(self, translator) for it in self.get_commands()]
            commands: list[Any] = [*ours, *kept]
            taken = await http.bulk_upsert_global_commands(app, commands)
            return {it["name"]: int(it["id"]) for it in taken}

    async def on_error(
        self, interaction: discord.Interaction[Client], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that failed before it reached the dispatcher."""

        async def fail(ctx: Context) -> None:
            if not (isinstance(error, app_commands.TransformerError) and error.type is _CHANNEL):
                raise error
            ctx.manager()  # Only they name a channel, and they may have yet to add the bot.
            raise Refusal("I can't see that channel. Allow me View Channel there, and try again.")

        await self.client.dispatcher.serve(interaction, fail)
