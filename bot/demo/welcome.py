"""The first message of the demo's channel."""

from bot.chat.message import Message
from bot.chat.start_buttons import FIRST_STEPS

_ROW = 2
"""A phone wraps a third button."""

WELCOME = Message(
    "**Welcome to Forty Thieves**, in a simulated server. "
    "Type `/` for commands, or tap **Guest** to be a second player.\n"
    "-# Unlike Discord, taps are answered one at a time, and a restart clears the chat. "
    "Games are kept.",
    [FIRST_STEPS[:_ROW], FIRST_STEPS[_ROW:]],
)
