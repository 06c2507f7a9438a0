"""The buttons under a table that is being played.

There are always five rows. Discord holds the bottom of a chat still, so the last row is the one
that stays under the thumb when the text above it wraps, and Draw is there.
"""

from bot.chat import ids
from bot.chat.message import Button, Menu, Row, Style
from bot.games.view import GameView
from bot.languages import button_label
from bot.table.move_buttons import move_rows
from bot.table.pad import pad_rows
from bot.table.prompts import AnyPrompt, Prompt


def controls(table: GameView, prompt: AnyPrompt | None = None) -> list[Row]:
    if prompt is Prompt.GIVING_UP:
        # Translators: It shares a row with "Keep playing", with about 27 letters in all.
        return _asking(table, button_label("Yes, give up"), ids.GIVE_UP(table.ref))
    if prompt is Prompt.STARTING_OVER:
        # Translators: It shares a row with "Keep playing", with about 27 letters in all.
        return _asking(table, button_label("Yes, start over"), ids.START_OVER(table.ref))
    return pad_rows(table, prompt) if table.preferences.uses_pad else move_rows(table, prompt)


def _asking(table: GameView, label: str, custom_id: str) -> list[Row]:
    """Ask in the last row, and disable the others, so that a second tap can't land on a move."""
    # Translators: At most 12 letters.
    keep = Button(button_label("Keep playing"), ids.LOOK(table.ref), Style.primary)
    return [*map(_disabled, controls(table)[:-1]), [keep, Button(label, custom_id, Style.danger)]]


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return row._replace(enabled=False)
    return [button._replace(enabled=False) for button in row]
