"""Buttons that give whoever taps them a private game of their own."""

from bot.chat import ids
from bot.chat.message import Button, Style
from solitaire.solver import Difficulty

LEARN = Button("Learn", ids.LEARN(), Style.success)
PUZZLE = Button("Today's puzzle", ids.PUZZLE(), Style.primary)
DAILY = Button("Today's game", ids.DAILY(), Style.primary)
RANKED = Button("Ranked game", ids.RANKED())
GENTLE_DEAL = Button("Try a gentle deal", ids.GRADED_DEAL(Difficulty.GENTLE))
ALL_GAMES = [PUZZLE, DAILY._replace(style=Style.secondary)]
FIRST_STEPS = [LEARN, PUZZLE._replace(style=Style.secondary)]
"""Each of these two lists is a row, and a third button would wrap on a phone."""
HELP = Button("How to play", ids.HELP())
