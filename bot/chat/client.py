"""The connection to Discord."""

import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.http import Route

from bot.chat import tries
from bot.chat.codes import Code
from bot.chat.dispatcher import Dispatcher
from bot.chat.pacing import ERRORS, Requests
from bot.chat.router import Routes
from bot.chat.translator import Translator
from bot.languages import Language, for_locale
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

log = logging.getLogger(__name__)

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_CHANNEL = discord.AppCommandOptionType.channel
LONGEST_WAIT_SECONDS = 30
"""The least that discord.py allows. A longer rate limit raises `RateLimited` and is not slept out.

That is not an `HTTPException`. Answers to interactions are sent another way, and never raise it.
"""
_ENTRY_POINT = 4
"""The type of the command that launches an Activity, which discord.py has no name for."""
_BAD_TOKEN_CLOSE = 4004
_CERTIFICATE_REMEDY = (
    "With Python from python.org on a Mac, run Install Certificates.command in its folder under "
    "Applications. Elsewhere, install the ca-certificates package and check this machine's date. "
    "Behind a proxy that has its own certificate, name that file in SSL_CERT_FILE."
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class CannotConnect(Exception):
    """Discord can't be reached, or won't have the bot. The message never holds the token."""

    def __init__(self, message: str, *, may_pass: bool = False) -> None:
        super().__init__(message)
        self.may_pass = may_pass


class BadToken(CannotConnect):
    def __init__(self) -> None:
        super().__init__(
            "Discord rejected DISCORD_TOKEN. On the Bot page of "
            "https://discord.com/developers/applications, press Reset Token and copy the new one."
        )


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
                _wait(error),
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

        async def fail(_: object) -> None:
            if isinstance(error, app_commands.TransformerError):
                name = str(error.value)
                raise Refusal(
                    Phrase("I can't see {channel}. Check that I may view it.", channel=name)
                )
            raise error

        unseen = isinstance(error, app_commands.TransformerError) and error.type is _CHANNEL
        own = interaction.command and interaction.command.extras.get("unseen_channel")
        await self.client.dispatcher.serve(interaction, own if own and unseen else fail)


@asynccontextmanager
async def connection_errors() -> AsyncIterator[None]:
    """Turn each way of failing to connect into one clear message."""
    try:
        yield
    except discord.LoginFailure:
        raise BadToken from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN_CLOSE:
            raise BadToken from None
        closed = f"Discord closed the connection for good, with code {error.code}."
        hint = " Check SHARD_COUNT and SHARD_IDS." if error.code in (4010, 4011) else ""
        raise CannotConnect(closed + hint) from None
    except discord.PrivilegedIntentsRequired:
        raise CannotConnect("Discord closed the connection for good, with code 4014.") from None
    except app_commands.CommandSyncFailure as error:
        raise CannotConnect(
            "Discord refused the commands. On the Installation page of the developer portal, "
            f"tick both User Install and Guild Install. Discord said: {error.text}"
        ) from None
    except discord.RateLimited as error:
        limited = f"Discord has had too many requests from this bot. Try again in {_wait(error)}."
        raise CannotConnect(limited, may_pass=True) from None
    except aiohttp.ClientConnectorCertificateError as error:
        # It may pass, since a machine with no clock of its own starts with the wrong date.
        untrusted = f"Can't verify Discord's certificate: {error.certificate_error}."
        raise CannotConnect(f"{untrusted} {_CERTIFICATE_REMEDY}", may_pass=True) from None
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        cause = str(error) or "it didn't answer"
        raise CannotConnect(f"Can't connect to Discord: {cause}", may_pass=True) from None


def _wait(limit: discord.RateLimited) -> str:
    return f"{math.ceil(limit.retry_after / 60)} min"


def quieten_voice_warnings() -> None:
    """Turn off discord.py's warnings of voice libraries, which a card game has no use for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_url(application_id: int, server_id: int | None = None) -> str:
    server = discord.Object(server_id) if server_id else discord.utils.MISSING
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, guild=server)
