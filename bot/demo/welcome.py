"""The first message of the demo's channel."""

from bot.chat.message import Message
from bot.chat.start_buttons import FIRST_STEPS, GENTLE_DEAL
from bot.languages import _


def welcome() -> Message:
    greeting = _(
        "**Welcome to Forty Thieves**, in a simulated server. Type `/` for commands. "
        "Tap a name above to be another player, and try `/together` or `/challenge`."
    )
    note = _(
        "Unlike Discord, taps are answered one at a time, and a restart clears the chat. "
        "Games are kept."
    )
    return Message(f"{greeting}\n-# {note}", [FIRST_STEPS, [GENTLE_DEAL]])
