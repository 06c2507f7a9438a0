"""Buttons that give whoever taps them a private game of their own."""

from bot.chat import ids
from bot.chat.message import Button, Style
from bot.store.records.games import Level
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty

# Translators: It starts the lessons. 10 letters at most.
LEARN = Button(Phrase.button_label("Learn"), ids.LEARN(), Style.success)
# Translators: With "Today's game" beside it, 27 letters at most in all.
PUZZLE = Button(Phrase.button_label("Today's puzzle"), ids.PUZZLE(), Style.primary)
# Translators: With "Today's puzzle" beside it, 27 letters at most in all.
DAILY = Button(Phrase.button_label("Today's game"), ids.DAILY(), Style.primary)
# Translators: It may share a row, so 14 letters at most.
RANKED = Button(Phrase.button_label("Ranked game"), ids.RANKED())
# Translators: "Gentle" is the easiest grade. 28 letters at most.
GENTLE_DEAL = Button(Phrase.button_label("Try a gentle deal"), ids.GRADED_DEAL(Difficulty.GENTLE))
# Translators: 28 letters at most.
PRACTICE_PUZZLE = Button(Phrase.button_label("Practice puzzle"), ids.GRADED_PUZZLE(Difficulty.EASY))
# Translators: It starts a gentle puzzle. It shares a row with "Start over": 13 letters at most.
WARM_UP = Button(Phrase.button_label("Warm up"), ids.GRADED_PUZZLE(Difficulty.GENTLE))
# Translators: It starts a ranked game on a gentle deal. 28 letters at most.
WINNABLE_DEAL = Button(Phrase.button_label("Play a winnable deal"), ids.RANKED_AT(Level.GENTLE))
ALL_GAMES = [PUZZLE, DAILY._replace(style=Style.secondary)]
FIRST_STEPS = [LEARN, PUZZLE._replace(style=Style.secondary)]
"""Each of these two lists is a row, and a third button would wrap on a phone."""
# Translators: It may share a row, so 13 letters at most.
HELP = Button(Phrase.button_label("How to play"), ids.HELP())
