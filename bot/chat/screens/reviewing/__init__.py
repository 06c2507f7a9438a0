"""`Review` and `Hindsight`: what a finished game can teach."""

from bot.chat.screens.reviewing.hindsight import review_message, winning_line
from bot.chat.screens.reviewing.stepping import review

__all__ = ["review", "review_message", "winning_line"]
