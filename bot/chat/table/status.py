"""The lines above the picture: how the game stands, and what just happened."""

from collections.abc import Iterator, Sequence

from bot.chat.text import card_list, countdown, counted, game_title, plain
from bot.kinds import Closing
from bot.play.calendar import GRACE
from bot.play.table import Table, play_step
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS, Card
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, place_name
from solitaire.solver import Difficulty, Hint
from solitaire.steps import Step

_MOST_TOLD = 4
_MOST_NAMED = 12
_GOAL = "**Goal:** send all 104 cards up, by suit from ace to king."
_BUILDING = "**Columns** build down in the same suit, and an empty one takes any card."
_PAD = (
    "**Tap a card's button:** 🟩 up, 🟦 onto the next card up in its suit, ⬜ into an empty column."
)
_NO_UNDO = "**There is no undo** outside `/practice`, and only one pass through the stock."
_PRACTICE = "**Hint** and **Undo** are here to learn with. There is one pass through the stock."
_ENDINGS = {
    Outcome.WON: "🏆 **You won!** All forty thieves are caught.",
    Outcome.DEAD: "**Game over.** The stock is gone, and no move can free another card.",
    Outcome.GAVE_UP: "**Game over.** You gave up.",
    Outcome.CLOSED: "**Game over.** This daily has closed, and your points stand.",
}
_PROMISES = {
    Difficulty.EASY: "Easy, and can be won",
    Difficulty.HARD: "Hard, but can be won",
}


def status(table: Table) -> str:
    return "\n".join(_lines(table))


def tell(told: Step, cards: int = 1) -> str:
    """One move in words, or a run of so many `cards`."""
    what = f"{told.card}×{cards}" if cards > 1 else told.card
    if told.move.target == FOUNDATION:
        return f"{what} up"
    if told.onto:
        return f"{what} onto {told.onto}"
    return f"{what} to {place_name(told.move.target)}"


def _lines(table: Table) -> Iterator[str]:
    layout = table.layout
    yield (
        f"**{game_title(table.kind, table.day)}** · **{layout.points:,}** points"
        f" · {layout.cards_up}/{ALL_CARDS} up · {layout.stock} in stock"
        f" · {counted(table.moves_made, 'move')}"
    )
    if small_print := " · ".join(_small_print(table)):
        yield f"-# {small_print}"
    if table.hint:
        yield _hint(table, table.hint)
    elif table.outcome not in (Outcome.GAVE_UP, Outcome.CLOSED):
        yield _what_happened(table)
    if table.outcome:
        yield _ENDINGS[table.outcome]
    if table.notice:
        yield f"⚠️ {plain(table.notice)}"
    if table.newcomer and not table.outcome:
        yield from (f"> {line}" for line in _first_table(table))


def _first_table(table: Table) -> tuple[str, ...]:
    moving = _PAD if table.preferences.uses_pad else _BUILDING
    return _GOAL, moving, _PRACTICE if table.kind.rules.undo else _NO_UNDO


def _small_print(table: Table) -> Iterator[str]:
    if table.deal:
        yield f"Deal {table.deal}"
    if table.difficulty:
        yield _PROMISES[table.difficulty]
    if table.kind.rules.closing is Closing.AFTER_ITS_DAY:
        yield "This deal can be won"
    if table.closes_at and table.secret:
        yield f"Closes {countdown(table.closes_at)}"
        if table.outcome and not table.superseded:
            yield f"New daily {countdown(table.closes_at - GRACE)}"


def _hint(table: Table, hint: Hint) -> str:
    move = "draw" if hint.move == DRAW else tell(play_step(table.layout, hint.play), hint.cards)
    return f"💡 **Hint, {move}:** {hint.reason}."


def _what_happened(table: Table) -> str:
    if table.undone:
        return "Took back your last action."
    if not table.acted:
        return f"Dealt. {_summary(table)}".strip()
    return _summary(table)


def _summary(table: Table) -> str:
    """An action of any length in three sentences at most."""
    steps = table.last
    drawn = [it.card for it in steps if it.move == DRAW]
    up = [it.card for it in steps if it.move.target == FOUNDATION]
    others = [tell(it, table.runs.get(it, 1)) for it in steps if it.move.target in COLUMNS]
    sentences = []
    if drawn:
        # Drawing to the next play names every card, since the player saw none of them go by.
        sentences.append(f"Drew {_in_brief(drawn) if others else card_list(drawn, ', ')}.")
    if others:
        earlier = len(others) - _MOST_TOLD
        opening = f"After {counted(earlier, 'other move')}, " if earlier > 0 else ""
        sentences.append(f"{opening}{', '.join(others[-_MOST_TOLD:])}.")
    if up:
        sentences.append(f"{_in_brief(up)} went up.")
    return " ".join(sentences)


def _in_brief(cards: Sequence[Card]) -> str:
    return f"{len(cards)} cards" if len(cards) > _MOST_NAMED else card_list(cards, ", ")
