"""Describes a table to `render`."""

import render
from bot.games.view import GameView
from bot.languages import current
from bot.table.words import title
from solitaire.phrases import Phrase


def scene(table: GameView) -> render.Scene:
    last = () if table.undone else table.last
    score = _puzzle_score(table)
    return render.Scene(
        layout=table.layout,
        title=title(table),
        caption=Phrase("Move {number}", number=table.moves) if table.moves and not score else "",
        last=tuple(step.play.move for step in last for _ in range(step.play.cards)),
        sent_up=tuple(step.card for step in last if step.goes_up),
        hint=table.hint.move if table.hint else None,
        ending=_ending(table),
        deck=render.Deck(table.preferences.deck.value),
        hint_cards=table.hint.cards if table.hint else 1,
        pad=table.preferences.uses_pad and table.outcome is None and not table.stuck,
        puzzle=score,
        language=current(),
        # A lesson's waste is padded with wanted queens, which would draw the eye from its point.
        mark_wanted=not table.kind.rules.lesson,
    )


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
