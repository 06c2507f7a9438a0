"""Describes a table to `render`, and has it drawn off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import render
from bot.games.view import GameView
from bot.languages import current
from bot.table.words import title
from solitaire.moves import FOUNDATION
from solitaire.phrases import Phrase

_THREAD = ThreadPoolExecutor(1, "drawing")
"""Pillow lets go of the GIL at every card, so more threads would spend their time trading it."""


def scene(table: GameView) -> render.Scene:
    last = () if table.undone else table.last
    score = _puzzle_score(table)
    return render.Scene(
        layout=table.layout,
        title=title(table),
        caption=Phrase("Move {number}", number=table.moves) if table.moves and not score else "",
        last=tuple(step.move for step in last for _ in range(table.runs.get(step, 1))),
        sent_up=tuple(step.card for step in last if step.move.target == FOUNDATION),
        hint=table.hint.move if table.hint else None,
        ending=_ending(table),
        deck=render.Deck(table.preferences.deck.value),
        hint_cards=table.hint.cards if table.hint else 1,
        pad=table.preferences.uses_pad and table.outcome is None and not table.stuck,
        puzzle=score,
        language=current(),
    )


async def draw_table(scene: render.Scene) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, render.draw_table, scene)


def _ending(table: GameView) -> render.Ending | None:
    if table.stuck:
        return render.Ending.DEAD
    return render.Ending(table.outcome.value) if table.outcome else None


def _puzzle_score(table: GameView) -> render.PuzzleScore | None:
    rules = table.kind.rules
    if not rules.puzzle:
        return None
    attempt = None if rules.undo else table.tries
    return render.PuzzleScore(attempt, table.par, table.moves, table.stars)
