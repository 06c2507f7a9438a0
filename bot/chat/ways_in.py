"""Buttons that give whoever taps them a private game of their own."""

from bot.chat.ids import Verb
from bot.chat.message import Button, Style
from bot.chat.screens import puzzles, starting
from solitaire.solver import Difficulty

LEARN = Button("Learn", puzzles.learn.id(), Style.success)
PUZZLE = Button("Today's puzzle", puzzles.puzzle.id(), Style.primary)
DAILY = Button("Today's daily", starting.daily.id(), Style.primary)
RANKED = Button("Ranked game", starting.ranked.id())
GENTLE_DEAL = Button("Try a gentle deal", starting.proven_practice.id(Difficulty.GENTLE))
EASY_DEAL = Button("Try an easy deal", starting.proven_practice.id(Difficulty.EASY))
WAYS_IN = [PUZZLE, DAILY._replace(style=Style.secondary), RANKED]
FIRST_STEPS = [LEARN, PUZZLE._replace(style=Style.secondary), GENTLE_DEAL]
"""What a newcomer can win, with no wait."""
# By its verb, because the help itself shows these buttons.
HELP = Button("How to play", Verb.OPEN_HELP())
