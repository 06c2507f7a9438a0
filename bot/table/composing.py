"""Puts a table's text, buttons and picture together as one message."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import render
from bot.chat.aloud import aloud
from bot.chat.context import with_names
from bot.chat.message import Attachment, Extras, Message, giving_back
from bot.chat.reply import with_uploads
from bot.chat.text import Namer, word_count
from bot.games.view import GameView
from bot.languages import current, say, speaking
from bot.store.records.games import Display
from bot.table.controls import controls
from bot.table.finished import finished_rows
from bot.table.picture import scene
from bot.table.prompts import AnyPrompt
from bot.table.spoken import free_cards
from bot.table.status import result, status
from bot.table.words import alt_text, figures, text_table
from solitaire.phrases import Phrase

Answer = TypeVar("Answer")

_NO_PICTURES = Phrase("I may not attach files in this channel, so this table is text.")
_LONGEST_ALT_TEXT = 1_024
_MOST_SPOKEN_WORDS = 80


async def send_table(
    table: GameView,
    answer: Callable[[Message], Awaitable[Answer]],
    prompt: AnyPrompt | None,
    extras: Extras,
    *,
    public: bool,
    may_attach: bool,
) -> Answer:
    """Send a table, and again without its picture or its names if Discord refuses those."""
    spoken = table.preferences.display is Display.SPOKEN

    async def send(uploads: bool) -> Answer:
        rows = finished_rows(table, extras) if table.outcome else controls(table, prompt)
        picture = _picture(table) if uploads and may_attach else None

        def message(name: Namer) -> Message:
            text = result(table, extras, name) if table.outcome else status(table, prompt, name)
            if spoken:
                text = _as_speech(table, text, asking=prompt is not None)
            elif not picture:
                text = _as_text(table, text)
            # A phone shows only the end of the text, so that is where a refusal's reason must be.
            shown = Message(text, rows, [], picture, public)
            return giving_back(shown, table.unplayed, above=not spoken)

        return await with_names(lambda name: answer(message(name)))

    with speaking(replace(current(), spoken=spoken)):
        return await with_uploads(send)


def _picture(table: GameView) -> Attachment | None:
    if table.preferences.display is not Display.PICTURE:
        return None
    png = render.draw_table(scene(table))
    described = f"{figures(table)}. {alt_text(table.layout)}"
    return Attachment("table.png", png, described[:_LONGEST_ALT_TEXT])


def _as_speech(table: GameView, text: str, *, asking: bool) -> str:
    """Say what happened, then the free cards, and then as much of the rest as is soon heard."""
    small_print = [it for it in text.splitlines() if it.startswith("-# ")]
    lines = [it for it in text.splitlines() if it not in small_print]
    cards = [] if table.outcome else [free_cards(table.layout)]
    needed = len(lines) + (0 if asking else len(cards))
    lines += [*cards, figures(table), *small_print]
    while len(lines) > needed and word_count(aloud(" ".join(lines))) > _MOST_SPOKEN_WORDS:
        lines.pop()
    return "\n".join(lines)


def _as_text(table: GameView, text: str) -> str:
    """Add to a table's text all that its picture would show."""
    why = "" if table.preferences.display is Display.TEXT else f"-# {say(_NO_PICTURES)}"
    return "\n".join(filter(None, [f"**{figures(table)}**", text_table(table.layout), text, why]))
