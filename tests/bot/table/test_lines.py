"""The text above a table fits a phone, and what matters most is in its last three lines."""

from datetime import UTC, datetime
from functools import cache
from itertools import product

import pytest

from bot.chat.text import plain, with_text_suits
from bot.kinds import Closing, Kind
from bot.languages import LANGUAGES, say, speaking
from bot.table import teaching
from bot.table.prompts import Prompt
from bot.table.status import status
from solitaire.deals import deal
from solitaire.lessons import LESSONS
from solitaire.lines import play_line
from solitaire.moves import FOUNDATION
from solitaire.plays import Play
from solitaire.solver import Difficulty
from solitaire.solver.hints import hint_play
from solitaire.steps import PlayStep
from tests.support.browser import CHROMIUM, chromium, count_lines
from tests.support.solver_games import positions_along
from tests.support.tables import table_of, with_moves
from tests.support.winning import WINNING_MOVES, WON_DEAL

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"),
]

LAYOUT = deal(24).layout
TODAY = {"closes_at": datetime(2026, 3, 11, tzinfo=UTC), "difficulty": Difficulty.HARD}


@cache
def hints():
    layouts = [it.layout for it in positions_along(deal(WON_DEAL), WINNING_MOVES)[:-20:5]]
    return [(it, hint) for it in layouts if (hint := hint_play(it, ()))]


def texts():
    """Yield each text with the start of what its reader needs, and the most lines it may take."""
    for layout, hint in hints():
        text = status(table_of(layout, kind=Kind.PUZZLE, tries=3, hint=hint, hinted=True))
        yield text, "💡", 4
    ace = next(it for it, card in LAYOUT.exposed().items() if card.rank == 1)
    news = {"last": (PlayStep(LAYOUT, Play(ace, FOUNDATION)),), "acted": False}
    for kind in (Kind.DAILY, Kind.PUZZLE, Kind.PRACTICE):
        table = table_of(LAYOUT, kind=kind, newcomer=True, **news, **TODAY)
        yield status(table), "**", 4
        yield status(table_of(LAYOUT, kind=kind, **news, **TODAY)), "", 4
    for (number, lesson), make in product(enumerate(LESSONS, 1), (table_of, with_moves)):
        table = make(lesson.position.layout, kind=Kind.LESSON, deal=number)
        yield status(table), teaching.lesson(table), 4
        if lesson.why_lost:
            table = make(table.layout, kind=Kind.LESSON, deal=number, notice=lesson.why_lost)
            yield status(table), "⚠️", 6  # The instruction stays too.
    for line in ("1-2", "3f", "1e", "7h 8h"):
        reason = play_line(deal(24), line).stopped.phrase
        yield (
            status(table_of(LAYOUT, notice=reason, **news, **TODAY)),
            plain(say(reason.parts[-1])),
            4,
        )
    for kind, prompt in product(Kind, (Prompt.GIVING_UP, Prompt.STARTING_OVER)):
        closing = TODAY if kind.rules.closing is not Closing.NEVER else {}
        yield status(table_of(LAYOUT, kind=kind, **closing), prompt), "", 4


def test_in_every_language_the_text_fits_and_what_is_needed_is_in_view():
    cases = set()
    for language in LANGUAGES.values():
        with speaking(language):
            cases.update(texts())
    whole = [with_text_suits(text) for text, _, _ in cases]
    needed = [
        with_text_suits(text[text.index(start) :] if start else "") for text, start, _ in cases
    ]
    with chromium() as browser:
        counts = [*map(sum, count_lines(browser, whole + needed))]
    measured = zip(cases, counts, counts[len(cases) :], strict=False)
    assert [text for (text, _, most), lines, tail in measured if lines > most or tail > 3] == []
