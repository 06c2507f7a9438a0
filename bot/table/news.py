"""Tells the last action in a few words, in the order that it was played."""

from collections.abc import Iterator
from itertools import groupby

from bot.chat.text import card_list, word_count
from bot.games.view import GameView, TakenBack
from bot.languages import _, current, plural, say
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep, in_pile

_MOST_WORDS = 8
"""The status has twelve, and its small print takes up to four."""
_MOST_SPOKEN_WORDS = 14
"""There is no picture to show the rest. A card counts as one, though it is said in three."""


def tell(step: PlayStep, *, with_pile: bool = False, with_target: bool = False) -> str:
    """Put a move or a run into words. Unlike its `name`, this says which empty column."""
    if not step.fills_column:
        return say(step.named(source=with_pile, target=with_target))
    cards = in_pile(step.cards_named, step.play.source) if with_pile else step.cards_named
    # Translators: The label of a move to an empty column. It fills a {play}.
    return _("{cards} to column {column}", cards=cards, column=step.play.target + 1)


def what_happened(table: GameView) -> str:
    """A long action has its cards counted instead of named, and then loses its beginning."""
    if table.taken_back:
        return _taken_back(table.taken_back)
    if table.undone:
        return "" if table.acted else _("Back at the start.")
    most = _MOST_SPOKEN_WORDS if current().spoken else _MOST_WORDS
    for most_named in (_MOST_WORDS, 1):
        sentences = list(_sentences(table, most_named))
        if word_count(" ".join(sentences)) <= most:
            return say(Phrase.sentences(*sentences))
    kept = sentences
    while kept[1:] and word_count(" ".join(kept)) > most:
        kept = kept[1:]
    return ("" if kept == sentences else "…") + say(Phrase.sentences(*kept))


def _sentences(table: GameView, most_named: int) -> Iterator[str]:

    for (drawn, up), group in groupby(table.last, lambda it: (it.draws, it.goes_up)):
        steps = list(group)
        count, cards = len(steps), card_list((step.card for step in steps), ", ")
        if drawn and count > most_named:
            yield plural("Drew {count} card.", "Drew {count} cards.", count=count)
        elif drawn:
            # Translators: {cards} is one card or several, as in "9♣, 7♦".
            yield _("Drew {cards}.", cards=cards)
        elif up and count > most_named:
            yield plural("{count} card went up.", "{count} cards went up.", count=count)
        elif up:
            # Translators: {cards} is one card or several, so avoid a verb that must agree with it.
            yield _("{cards} went up.", cards=cards)
        else:
            for step in steps:
                # Translators: A move's label as a sentence of its own. Only the stop may differ.
                yield _("{play}.", play=tell(step))


def _taken_back(taken: TakenBack) -> str:
    step, moves = taken
    if step.draws and moves > 1:
        return plural(
            "Took back {count} move, from drawing {card} on.",
            "Took back {count} moves, from drawing {card} on.",
            count=moves,
            card=step.card,
        )
    if step.draws:
        return _("Took back the draw of {card}.", card=step.card)
    if moves > 1:
        return plural(
            "Took back {count} move, starting with {play}.",
            "Took back {count} moves, starting with {play}.",
            count=moves,
            play=tell(step),
        )
    return _("Took back {play}.", play=tell(step))
