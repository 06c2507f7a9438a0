"""Tables made straight from a layout, and what their real controls offer."""

from dataclasses import replace
from datetime import date

from bot.chat.ids import SEPARATOR, Verb
from bot.chat.message import Menu
from bot.chat.table.controls import controls
from bot.play.table import Table, Turn
from bot.store.records import Kind, Preferences
from solitaire.moves import Move


def table_of(layout, **changes):
    table = Table(
        turn=Turn("x" * 12, 1),
        kind=Kind.RANKED,
        day=date(2026, 3, 10),
        closes_at=None,
        deal=None,
        difficulty=None,
        outcome=None,
        layout=layout,
        moves_made=1,
        last=(),
        acted=True,
        undone=False,
        can_undo=False,
        newcomer=False,
        superseded=False,
        unshown=False,
        public_channel=None,
        preferences=Preferences(),
    )
    return replace(table, **changes)


def offered(layout):
    """Each enabled control's verb and last argument, with the taps that it takes."""
    for row in controls(table_of(layout)):
        in_menu = isinstance(row, Menu)
        for control in row.options if in_menu else [it for it in row if it.enabled]:
            words = control.custom_id.split(SEPARATOR)
            yield words[0], words[-1], 2 if in_menu else 1


def offered_moves(layout):
    return [Move.from_code(code) for verb, code, _ in offered(layout) if verb == Verb.MOVE]
