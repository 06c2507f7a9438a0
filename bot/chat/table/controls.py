"""The buttons under a table that is being played.

There are always five rows. Discord holds the bottom of a chat still, so the last row is the one
that stays under the thumb when the text above it wraps, and Draw is there.
"""

from bot.chat.message import Button, Menu, Row, Style
from bot.chat.screens import playing
from bot.chat.table.asides import AnyAside, Aside
from bot.chat.table.buttons import undo_button
from bot.chat.table.labels import move_label
from bot.chat.table.move_buttons import move_rows
from bot.chat.table.pad import pad_rows
from bot.play.table import Table

__all__ = ["confirmation", "controls", "move_label", "undo_button"]


def controls(table: Table, aside: AnyAside | None = None) -> list[Row]:
    if aside is Aside.GIVING_UP:
        return confirmation(table)
    if aside is Aside.STARTING_OVER:
        return _asking(
            table, Button("Yes, start over", playing.start_over.id(table.turn), Style.danger)
        )
    return pad_rows(table, aside) if table.preferences.uses_pad else move_rows(table, aside)


def confirmation(table: Table) -> list[Row]:
    return _asking(table, Button("Yes, give up", playing.give_up.id(table.turn), Style.danger))


def _asking(table: Table, yes: Button) -> list[Row]:
    """Nothing else can be tapped meanwhile, so that no second tap can land on a move."""
    keep = Button("Keep playing", playing.look.id(table.turn), Style.primary)
    rows = list(map(_disabled, controls(table)))
    replaced = -1 if table.preferences.uses_pad or table.kind.rules.puzzle else 0
    rows[replaced] = [keep, yes]
    return rows


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return row._replace(enabled=False)
    return [button._replace(enabled=False) for button in row]
