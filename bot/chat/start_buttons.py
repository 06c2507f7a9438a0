"""Buttons that give whoever taps them a private game of their own."""

from bot.chat import ids
from bot.chat.message import Button, Style
from solitaire.solver import Difficulty

LEARN = Button("Learn", ids.LEARN(), Style.success)
PUZZLE = Button("Today's puzzle", ids.PUZZLE(), Style.primary)
DAILY = Button("Today's daily", ids.DAILY(), Style.primary)
RANKED = Button("Ranked game", ids.RANKED())
GENTLE_DEAL = Button("Try a gentle deal", ids.GRADED_DEAL(Difficulty.GENTLE))
ALL_GAMES = [PUZZLE, DAILY._replace(style=Style.secondary), RANKED]
FIRST_STEPS = [LEARN, PUZZLE._replace(style=Style.secondary), GENTLE_DEAL]
"""What a newcomer can win, with no wait."""
HELP = Button("How to play", ids.HELP())
