"""What `render` is told about a table."""

import render
from bot.chat.text import game_title
from bot.play.table import Table
from solitaire.moves import FOUNDATION


def scene(table: Table) -> render.Scene:
    last = () if table.undone else table.last
    return render.Scene(
        layout=table.layout,
        title=game_title(table.kind, table.day),
        last=tuple(step.move for step in last for _ in range(table.runs.get(step, 1))),
        sent_up=tuple(step.card for step in last if step.move.target == FOUNDATION),
        hint=table.hint.move if table.hint else None,
        ending=render.Ending(table.outcome.value) if table.outcome else None,
        deck=render.Deck(table.preferences.deck.value),
        hint_cards=table.hint.cards if table.hint else 1,
        pad=table.preferences.uses_pad and table.outcome is None,
    )
