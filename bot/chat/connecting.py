"""What a host needs to connect the bot: its invite link, and a clear message for each failure."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
from discord import app_commands

LONGEST_WAIT_SECONDS = 30
"""The least that discord.py allows. A longer rate limit raises `RateLimited` and is not slept out.

That is not an `HTTPException`. Answers to interactions are sent another way, and never raise it.
"""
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
        limited = "Discord has had too many requests from this bot."
        raise CannotConnect(f"{limited} Try again in {wait_of(error)}.", may_pass=True) from None
    except aiohttp.ClientConnectorCertificateError as error:
        # It may pass, since a machine with no clock of its own starts with the wrong date.
        untrusted = f"Can't verify Discord's certificate: {error.certificate_error}."
        raise CannotConnect(f"{untrusted} {_CERTIFICATE_REMEDY}", may_pass=True) from None
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        cause = str(error) or "it didn't answer"
        raise CannotConnect(f"Can't connect to Discord: {cause}", may_pass=True) from None


def quieten_voice_warnings() -> None:
    """Turn off discord.py's warnings of voice libraries, which a card game has no use for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_url(application_id: int, server_id: int | None = None) -> str:
    server = discord.Object(server_id) if server_id else discord.utils.MISSING
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, guild=server)


def wait_of(limit: discord.RateLimited) -> str:
    return f"{math.ceil(limit.retry_after / 60)} min"
