"""The picture of a day's puzzle, drawn once for every server."""

import asyncio

import render
from bot.chat.drawing import draw_table
from bot.chat.message import Attachment
from bot.chat.table.words import alt_text
from bot.chat.text import game_title
from bot.kinds import Kind
from bot.play.bulletins import Bulletin


class PuzzlePicture:
    def __init__(self) -> None:
        self._latest: tuple[render.Scene, Attachment] | None = None
        self._drawing = asyncio.Lock()

    async def of(self, news: Bulletin) -> Attachment | None:
        if news.puzzle is None:
            return None
        layout, par, _ = news.puzzle.preview
        title = game_title(Kind.PUZZLE, news.day)
        scene = render.Scene(layout, title, puzzle=render.PuzzleScore(par=par))
        async with self._drawing:
            if self._latest is None or self._latest[0] != scene:
                png = await draw_table(scene)
                self._latest = scene, Attachment("puzzle.png", png, f"{title}. {alt_text(layout)}")
            return self._latest[1]
