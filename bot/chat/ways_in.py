"""Buttons that give whoever taps them a private game of their own."""

from bot.chat.ids import Verb
from bot.chat.message import Button, Style
from bot.chat.screens import starting
from solitaire.solver import Difficulty

DAILY = Button("Play the daily", starting.daily.id(), Style.primary)
RANKED = Button("Ranked game", starting.ranked.id())
EASY_DEAL = Button("Try an easy deal", starting.proven_practice.id(Difficulty.EASY))
WAYS_IN = [DAILY, RANKED, EASY_DEAL]
# By its verb, because the help itself shows these buttons.
HELP = Button("How to play", Verb.OPEN_HELP())
