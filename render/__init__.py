"""Pictures of the game, drawn with Pillow: the table, a replay, charts, a calendar and an icon."""

from render.calendar import draw_calendar
from render.chart import Result, draw_chart
from render.icon import draw_icon, draw_welcome
from render.month import CalendarWords, Day, DayPuzzle, Medal, Month
from render.replay import draw_replay
from render.scene import Deck, Ending, PuzzleScore, Scene
from render.table import draw_table
from render.words import calendar_words

__all__ = [
    "CalendarWords",
    "Day",
    "DayPuzzle",
    "Deck",
    "Ending",
    "Medal",
    "Month",
    "PuzzleScore",
    "Result",
    "Scene",
    "calendar_words",
    "draw_calendar",
    "draw_chart",
    "draw_icon",
    "draw_replay",
    "draw_table",
    "draw_welcome",
]
