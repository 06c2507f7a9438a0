"""Turns the commands that a message names into mentions, which a player can tap."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.chat.message import LONGEST_TEXT, Message, discord_length

_COMMAND_OR_CODE = re.compile(
    r"`/(?P<quoted>[a-z]+)`|```.*?```|\\.|`[^`]*`|(?<![\w/<])/(?P<bare>[a-z]+)\b",
    re.ASCII | re.DOTALL,
)
"""Other code is matched only to be passed over: it is an example with options, or typed moves."""


def with_mentions(message: Message, mentions: Mapping[str, str]) -> Message:
    """`mentions` has each command's by its name. A message with no room for them stays as it is."""

    def mention(found: re.Match[str]) -> str:
        return mentions.get(found["quoted"] or found["bare"], found[0])

    if "/" not in (text := message.language.say(message.text)):
        return message
    text = _COMMAND_OR_CODE.sub(mention, text)
    return replace(message, text=text) if discord_length(text) <= LONGEST_TEXT else message
