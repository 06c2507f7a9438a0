"""The lines above the picture: how the game stands, and what just happened."""

from collections.abc import Iterator, Sequence

from bot.chat.text import card_list, countdown, counted, game_title, plain
from bot.clock import GRACE
from bot.games.view import GameView, play_step
from bot.kinds import Closing
from bot.store.records import Outcome
from bot.table import teaching
from solitaire.cards import ALL_CARDS, Card
from solitaire.lessons import LESSONS
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, place_name
from solitaire.solver import Hint
from solitaire.solver.plans import PlayStep
from solitaire.steps import Step

_MOST_TOLD = 4
_MOST_NAMED = 12


def status(table: GameView) -> str:
    return "\n".join(_lines(table))


def tell(told: Step, cards: int = 1, origin: str = "") -> str:
    """One move in words, or a run of so many `cards`."""
    what = (f"{told.card}×{cards}" if cards > 1 else str(told.card)) + origin
    if told.move.target == FOUNDATION:
        return f"{what} up"
    if told.onto:
        return f"{what} onto {told.onto}"
    return f"{what} to {place_name(told.move.target)}"


def _lines(table: GameView) -> Iterator[str]:
    yield " · ".join(_figures(table))
    if small_print := " · ".join(_small_print(table)):
        yield f"-# {small_print}"
    if table.hint:
        yield _hint(table, table.hint)
    elif table.outcome not in (Outcome.GAVE_UP, Outcome.CLOSED) and (news := _what_happened(table)):
        yield news
    if ending := teaching.ending(table):
        yield ending
    yield from (f"> {line}" for line in teaching.advice(table))
    if table.notice:
        yield f"⚠️ {plain(table.notice)}"


def _figures(table: GameView) -> list[str]:
    layout, rules = table.layout, table.kind.rules
    if rules.mistake and table.deal:
        return [f"**Lesson {table.deal} of {len(LESSONS)}**", LESSONS[table.deal - 1].title]
    title = f"**{game_title(table.kind, table.day)}**"
    if rules.puzzle:
        return [
            title,
            f"{counted(ALL_CARDS - layout.cards_up, 'card')} left",
            *([] if rules.undo else [f"Try {table.tries}"]),
            counted(table.counted_moves, "move"),
            *([f"Par {table.par}"] if table.par else []),
        ]
    return [
        title,
        f"**{layout.points:,}** points",
        f"{layout.cards_up}/{ALL_CARDS} up",
        f"{layout.stock} in stock",
        counted(table.moves_made, "move"),
    ]


def _small_print(table: GameView) -> Iterator[str]:
    rules = table.kind.rules
    if table.deal and not rules.mistake:
        yield f"{rules.noun} {table.deal}"
    if promise := teaching.promise(table):
        yield promise
    if table.closes_at and table.secret:
        yield f"Closes {countdown(table.closes_at)}"
        if table.outcome and rules.closing is Closing.AFTER_ITS_DAY and not table.superseded:
            yield f"New {rules.title.lower()} {countdown(table.closes_at - GRACE)}"


def _hint(table: GameView, hint: Hint) -> str:
    move = "draw"
    if hint.move != DRAW:
        origin = PlayStep(table.layout, hint.play).origin
        move = tell(play_step(table.layout, hint.play), hint.cards, origin)
    return f"💡 **Hint, {move}:** {hint.reason}."


def _what_happened(table: GameView) -> str:
    if table.kind.rules.puzzle and not table.acted:
        return "Back at the start." if table.undone else ""
    if table.undone:
        return "Took back your last action."
    if not table.acted:
        return f"Dealt. {_summary(table)}".strip()
    return _summary(table)


def _summary(table: GameView) -> str:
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
