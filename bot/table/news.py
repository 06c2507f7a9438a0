"""Tells the last action in a few words, in the order that it was played."""

from collections.abc import Iterator
from itertools import groupby

from bot.chat.text import card_list, word_count
from bot.games.view import GameView, TakenBack
from solitaire.moves import DRAW, FOUNDATION, place_name
from solitaire.steps import Step

_MOST_WORDS = 8
"""The status has twelve, and its small print takes up to four."""


def tell(step: Step, cards: int = 1, origin: str = "") -> str:
    """Put one move into words, or a run of so many `cards`."""
    what = (f"{step.card}×{cards}" if cards > 1 else str(step.card)) + origin
    if step.move.target == FOUNDATION:
        return f"{what} up"
    if step.onto:
        return f"{what} onto {step.onto}"
    return f"{what} to {place_name(step.move.target)}"


def what_happened(table: GameView) -> str:
    """A long action has its cards counted instead of named, and then loses its beginning."""
    if table.taken_back:
        return _taken_back(table.taken_back)
    if table.undone:
        return "" if table.acted else "Back at the start."
    for most_named in (_MOST_WORDS, 1):
        sentences = list(_sentences(table, most_named))
        if word_count(" ".join(sentences)) <= _MOST_WORDS:
            return " ".join(sentences)
    while word_count(" ".join(sentences)) > _MOST_WORDS:
        del sentences[0]
    return "…" + " ".join(sentences)


def _sentences(table: GameView, most_named: int) -> Iterator[str]:
    def sort_of(step: Step) -> tuple[bool, bool]:
        return step.move == DRAW, step.move.target == FOUNDATION

    for (drawn, up), group in groupby(table.last, sort_of):
        steps = list(group)
        count, cards = len(steps), card_list((step.card for step in steps), ", ")
        if drawn:
            yield f"Drew {count} cards." if count > most_named else f"Drew {cards}."
        elif up:
            yield f"{count} cards went up." if count > most_named else f"{cards} went up."
        else:
            yield from (f"{tell(step, table.runs.get(step, 1))}." for step in steps)


def _taken_back(taken: TakenBack) -> str:
    (step, cards), moves = taken
    if step.move == DRAW:
        if moves > 1:
            return f"Took back {moves} moves, from drawing {step.card} on."
        return f"Took back the draw of {step.card}."
    if moves > 1:
        return f"Took back {moves} moves, starting with {tell(step, cards)}."
    return f"Took back {tell(step, cards)}."
