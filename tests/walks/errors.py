"""What the bot says when any request is refused, or fails."""

from types import SimpleNamespace
from unittest.mock import patch

import discord

from bot.chat.context import ONLY_PRIVATE
from bot.chat.failures import Code
from bot.errors import RESTARTING, Busy
from bot.store.errors import Overloaded, Unavailable
from solitaire.errors import Refusal


def _from_discord(code):
    return discord.HTTPException(SimpleNamespace(status=403, reason=""), {"code": code})


async def walk(room):
    ann = room.player("Ann")
    await ann.tap_id("no-such-button")
    for error in (
        Busy(RESTARTING),
        Refusal(ONLY_PRIVATE),
        Overloaded("busy"),
        Unavailable("gone"),
        TimeoutError(),
        _from_discord(Code.NO_PERMISSION),
        _from_discord(Code.UPLOADS_LIMITED),
    ):
        with (
            patch("bot.features.help.commands.help_page", side_effect=error),
            patch("bot.chat.errors.log"),
        ):
            await ann.slash("help")
    with patch("bot.chat.dispatcher.LONGEST_BACKLOG", 0):
        await ann.move("3-7")
    with patch("bot.chat.admission.FloodLimit.allows", return_value=False):
        await ann.slash("help")
