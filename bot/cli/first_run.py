"""Asks a host at a terminal for what `run` can't do without, and saves it in `.env`."""

import asyncio
import os
from zoneinfo import available_timezones

import typer
from babel.dates import get_timezone

from bot.chat.application import look_up_application
from bot.chat.connecting import BadToken
from bot.errors import SettingsError
from bot.settings import Settings, save_settings, settings_with

_WHERE_TO_GET_ONE = """\
The bot needs a token, which is its password at Discord. To get one:
  1. Open https://discord.com/developers/applications, and press New Application.
  2. On its Bot page, press Reset Token, and then Copy.
If your bot has run before, press Ctrl+C instead, and start it from its usual folder.
"""


def with_token(settings: Settings) -> Settings:
    """Return settings that have a token, asking for one if `.env` has none that Discord takes."""
    if os.environ.get("DISCORD_TOKEN"):  # It would win over whatever was saved.
        return settings
    if settings.discord_token is None:
        _say(_WHERE_TO_GET_ONE)
    elif _is_accepted(settings):
        return settings
    try:
        typed = {"discord_token": _ask_for_token()}
        # A bot whose token was only reset keeps its days as they are.
        if settings.discord_token is None and "timezone" not in settings.model_fields_set:
            typed["timezone"] = _ask_for_zone()
    except typer.Abort:
        _say("\nNothing was saved.")
        raise typer.Exit from None
    save_settings(typed)
    _say("Saved in the file .env, in this folder. Keep it secret.\n")
    return settings_with(**typed)


def _ask_for_token() -> str:
    while True:
        token: str = typer.prompt("Paste the token (it won't show)", hide_input=True, err=True)
        try:
            if (settings := settings_with(discord_token=token)).discord_token is None:
                continue
        except SettingsError:
            _say("That isn't a token alone, which is one long word with two dots in it.")
        else:
            if _is_accepted(settings):
                return token


def _is_accepted(settings: Settings) -> bool:
    try:
        asyncio.run(look_up_application(settings.token(), settings.proxy()))
    except BadToken as error:
        _say(error)
        return False
    return True


def _ask_for_zone() -> str:
    own = str(get_timezone())
    own = own if own in available_timezones() else "UTC"  # A machine's zone may have no name.
    while True:
        zone = typer.prompt("New puzzles come at midnight. In which time zone?", own, err=True)
        try:
            return settings_with(timezone=zone.strip() or own).timezone.key
        except SettingsError as error:
            _say(error)


def _say(words: object) -> None:
    typer.echo(words, err=True)
