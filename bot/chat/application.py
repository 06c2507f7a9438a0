"""The bot's application in the developer portal: whether it has run, and its first setting up."""

import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord

import render
from bot.chat.connecting import LONGEST_WAIT_SECONDS, PERMISSIONS, connection_errors

log = logging.getLogger(__name__)

_OWN_COMMANDS = {"daily", "move", "play", "practice"}
"""Every release has these, and another program is unlikely to have them all."""
_DESCRIPTION = (
    "Forty Thieves solitaire, played by tapping cards. A three-minute puzzle every day, challenges "
    "against friends, and one table for the whole chat. Start with /puzzle, or /help for the rules "
    "and the privacy policy."
)
_TAGS = ["solitaire", "cards", "puzzle", "daily", "game"]
_COMMANDS = "applications.commands"
_INSTALLS_BY_HAND = (
    "On the Installation page of the developer portal, tick User Install and Guild Install. Give "
    "Guild Install the scope bot, with View Channels, Send Messages, Send Messages in Threads, "
    "Embed Links and Attach Files."
)
_PROFILE_BY_HAND = "You can add them on the General Information page of the developer portal."
_AVATAR_BY_HAND = "You can add one on the Bot page of the developer portal."


class Application(NamedTuple):
    bot_name: str
    has_served: bool
    """Whether it has this bot's commands, which shows that the bot has run with its token."""


async def look_up_application(token: str, proxy: str | None) -> Application:
    """Check a token, without connecting to the gateway or changing anything."""
    async with _signed_in(token, proxy) as client:
        return Application(str(client.user), await _has_served(client))


async def set_up_application(token: str, proxy: str | None) -> None:
    """If the application has never served, fill in whatever is still at Discord's default."""
    async with _signed_in(token, proxy) as client:
        try:
            if await _has_served(client):
                return
        except (discord.HTTPException, discord.RateLimited):
            return  # Nearly every start is of one that has, and its players are waiting.
        app, user, icon = client.application, client.user, render.draw_icon()
        assert app
        assert user
        if installs := _installs(app):
            await _try("install settings", app.edit(**installs), _INSTALLS_BY_HAND)
        ours: dict[str, Any] = {"description": _DESCRIPTION, "tags": _TAGS, "icon": icon}
        if profile := {name: value for name, value in ours.items() if not getattr(app, name)}:
            await _try(", ".join(profile), app.edit(**profile), _PROFILE_BY_HAND)
        if not user.avatar:
            await _try("avatar", user.edit(avatar=icon), _AVATAR_BY_HAND)


@asynccontextmanager
async def _signed_in(token: str, proxy: str | None) -> AsyncIterator[discord.Client]:
    client = discord.Client(
        intents=discord.Intents(guilds=True),
        max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
        proxy=proxy,
    )
    async with connection_errors(), client:
        await client.login(token)
        yield client


async def _has_served(client: discord.Client) -> bool:
    # Not through a command tree, which can't read the command that launches an Activity.
    commands = await client.http.get_global_commands(client.application_id or 0)
    return {it["name"] for it in commands} >= _OWN_COMMANDS


def _installs(app: discord.AppInfo) -> dict[str, Any]:
    """Return the edit that allows both kinds of install, or nothing if they are set up already.

    Discord replaces both kinds at once, so a host's own settings for servers are sent back.
    """
    config = app.guild_integration_config
    chosen = config.oauth2_install_params if config else None
    if chosen and "bot" in chosen.scopes:
        if app.user_integration_config:
            return {}
        scopes, permissions = chosen.scopes, chosen.permissions
    else:
        scopes, permissions = ["bot", _COMMANDS], PERMISSIONS
    return {
        "guild_install_scopes": scopes,
        "guild_install_permissions": permissions,
        "user_install_scopes": [_COMMANDS],
    }


async def _try(what: str, edit: Awaitable[object], by_hand: str) -> None:
    try:
        await edit
    except (discord.HTTPException, discord.RateLimited) as error:
        log.warning("Discord refused the bot's %s (%s). %s", what, error, by_hand)
    else:
        log.info("Filled in the bot's %s.", what)
