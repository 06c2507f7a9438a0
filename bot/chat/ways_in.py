"""Buttons that give whoever taps them a private game of their own."""

from bot.chat.ids import Verb
from bot.chat.message import Button, Style
from solitaire.solver import Difficulty

DAILY = Button("Play the daily", Verb.DAILY(), Style.primary)
RANKED = Button("Ranked game", Verb.RANKED())
EASY_DEAL = Button("Try an easy deal", Verb.PRACTICE_PROVEN(Difficulty.EASY))
WAYS_IN = [DAILY, RANKED, EASY_DEAL]
HELP = Button("How to play", Verb.OPEN_HELP())
