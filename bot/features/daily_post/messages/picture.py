"""The picture of the day's puzzle that goes on a post."""

import render
from bot.chat.message import Attachment
from bot.chat.text import game_title
from bot.features.daily_post.content import PostContent
from bot.kinds import Kind
from bot.languages import current, say
from bot.table.words import alt_text


def description(content: PostContent) -> str | None:
    """Return the picture's alt text, in the current language."""
    if content.puzzle is None:
        return None
    title = game_title(Kind.PUZZLE, content.today.day)
    # The title ends with a date, which in some languages ends with a full stop of its own.
    return f"{say(title).removesuffix('.')}. {alt_text(content.puzzle.layout)}"


def puzzle_picture(content: PostContent) -> Attachment | None:
    if content.puzzle is None:
        return None
    layout, par, _ = content.puzzle
    title = game_title(Kind.PUZZLE, content.today.day)
    scene = render.Scene(layout, title, puzzle=render.PuzzleScore(par=par), language=current())
    return Attachment("puzzle.png", render.draw_table(scene), description(content))
