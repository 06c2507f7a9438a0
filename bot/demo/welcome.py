"""The first message of the demo's channel."""

from bot.chat.message import Message
from bot.chat.ways_in import FIRST_STEPS

WELCOME = Message(
    "**Welcome to Forty Thieves.** This is the real bot, in a simulated server.\n"
    "New to the game? **Learn** takes two minutes. Type `/` below to see the commands, "
    "and change **Viewing as** to be a second player.",
    [FIRST_STEPS],
)
