"""Tables made straight from a layout, and what their real controls offer."""

from dataclasses import replace
from datetime import date

from bot.chat import ids
from bot.chat.message import Menu
from bot.games.view import GameRef, GameView
from bot.kinds import Kind
from bot.store.records.games import Controls, Preferences
from bot.table.controls import controls
from bot.table.prompts import MenuPage, WhichTwin
from solitaire.moves import Move
from solitaire.plays import Play


def table_of(layout, **changes):
    table = GameView(
        ref=GameRef("x" * 12, 1),
        kind=Kind.RANKED,
        day=date(2026, 3, 10),
        closes_at=None,
        deal=None,
        difficulty=None,
        outcome=None,
        layout=layout,
        moves_made=1,
        moves=1,
        last=(),
        acted=True,
        undone=False,
        can_undo=False,
        newcomer=False,
        superseded=False,
        public_channel=None,
        preferences=Preferences(),
    )
    return replace(table, **changes)


def with_moves(layout, **changes):
    return table_of(layout, preferences=Preferences(controls=Controls.MOVES), **changes)


def play_of(custom_id):
    """The play that a control's id stands for, if it stands for one."""
    verb, *words = custom_id.split(ids.SEPARATOR)
    if verb not in ("move", "carry", "hinted"):
        return None
    return Play(*Move.from_code(words[2]), *map(int, words[3:]))


def reachable(table):
    """The play of every enabled control, on every page of the menu and behind every question."""
    pending, seen = [None], {None}
    for aside in pending:
        for row in controls(table, aside):
            for control in row.options if isinstance(row, Menu) else [b for b in row if b.enabled]:
                verb, *words = control.custom_id.split(ids.SEPARATOR)
                leads_to = {"which": WhichTwin, "more": MenuPage}.get(verb)
                if leads_to and control.custom_id not in seen:
                    seen.add(control.custom_id)
                    pending.append(leads_to(int(words[-1])))
                elif play := play_of(control.custom_id):
                    yield play
