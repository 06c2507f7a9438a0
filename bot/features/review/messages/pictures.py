"""A finished game's positions, as a picture with arrows or as an animation."""

from collections.abc import Sequence
from dataclasses import replace

import render
from bot.chat.text import counted
from bot.games.view import GameView
from bot.store.records import Outcome
from bot.table.picture import scene
from bot.table.words import play_label, text_table
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play
from solitaire.solver.plans import next_play


def still(
    table: GameView, caption: str, played: Play | None = None, better: Sequence[Move] = ()
) -> render.Scene:
    """A position to study: no banner of a lost game covers it, and no earlier move is marked."""
    outcome = table.outcome if table.outcome is Outcome.WON else None
    bare = scene(replace(table, last=(), outcome=outcome))
    marked = replace(bare, caption=caption, played=played, pad=False)
    if not better:
        return marked
    first, _ = next_play(table.layout, better)
    return replace(marked, hint=first.move, hint_cards=first.cards)


def moves_shown(table: GameView) -> int:
    """The count that the game's own table showed. A puzzle's leaves out the safe cards."""
    return table.counted_moves if table.kind.rules.puzzle else table.moves_made


def replay_frame(table: GameView) -> render.Scene:
    caption = f"Move {moves_shown(table)}" if moves_shown(table) else "The start"
    return replace(scene(table), caption=caption, pad=False)


def position_in_words(position: render.Scene) -> str:
    layout, played, better = position.layout, position.played, position.hint
    lines = []
    if played and better:
        lines.append(f"**Played:** {_arrow(layout, played)}")
    if better:
        label = "Better" if played else "Next"
        lines.append(f"**{label}:** {_arrow(layout, Play(*better, position.hint_cards))}")
    if layout.stock:
        lines.append(f"**Stock:** {counted(layout.stock, 'card')}")
    return "\n".join([*lines, text_table(layout)])


def _arrow(layout: Layout, play: Play) -> str:
    return "draw" if play.move == DRAW else play_label(layout, play)
