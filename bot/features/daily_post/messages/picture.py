"""The picture of the day's puzzle that goes on a post."""

import render
from bot.chat.message import Attachment
from bot.chat.text import game_title
from bot.features.daily_post.content import PostContent
from bot.kinds import Kind
from bot.languages import Language, current, say
from bot.table.words import alt_text


def description(content: PostContent) -> str | None:
    """Return the picture's alt text, in the current language."""
    if content.puzzle is None:
        return None
    title = game_title(Kind.PUZZLE, content.today.day)
    # The title ends with a date, which in some languages ends with a full stop of its own.
    return f"{say(title).removesuffix('.')}. {alt_text(content.puzzle.layout)}"


class PuzzlePicture:
    """Draws the day's puzzle once in each language, for all the servers' posts."""

    def __init__(self) -> None:
        self._latest: dict[Language, tuple[render.Scene, Attachment]] = {}

    def of(self, content: PostContent) -> Attachment | None:
        if content.puzzle is None:
            return None
        layout, par, _ = content.puzzle
        title, language = game_title(Kind.PUZZLE, content.today.day), current()
        scene = render.Scene(layout, title, puzzle=render.PuzzleScore(par=par), language=language)
        if language not in self._latest or self._latest[language][0] != scene:
            png = render.draw_table(scene)
            self._latest[language] = scene, Attachment("puzzle.png", png, description(content))
        return self._latest[language][1]
