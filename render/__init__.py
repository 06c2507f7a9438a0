"""Pictures of the game, drawn with Pillow: the table, a replay and a chart."""

from render.chart import Result, draw_chart
from render.replay import draw_replay
from render.scene import Deck, Ending, PuzzleScore, Scene
from render.table import draw_table

__all__ = [
    "Deck",
    "Ending",
    "PuzzleScore",
    "Result",
    "Scene",
    "draw_chart",
    "draw_replay",
    "draw_table",
]
