"""The text above the picture. It says only what the picture doesn't."""

from collections.abc import Iterator

from bot.chat.message import Extras
from bot.chat.text import Namer, countdown, nameless, plain, short_date, short_number, word_count
from bot.clock import GRACE
from bot.games.view import GameView, play_step
from bot.kinds import Closing
from bot.table import teaching
from bot.table.news import tell, what_happened
from bot.table.prompts import AnyPrompt, Prompt, WhichTwin
from bot.table.words import unseen
from solitaire.moves import DRAW
from solitaire.solver import Hint
from solitaire.solver.plans import PlayStep

MOST_RESULT_WORDS = 35
_MOST_CREDITED = 8


def status(table: GameView, prompt: AnyPrompt | None = None, name: Namer = nameless) -> str:
    """Write the text of a table that is being played. It may be empty."""
    lines = [question] if (question := _question(table, prompt)) else _in_play(table, name)
    return "\n".join(filter(None, [*lines, _notice(table)]))


def result(table: GameView, extras: Extras, name: Namer = nameless) -> str:
    """Write the text of a finished table. Its small print is left out if there is no room."""
    standings = extras.standings(name) if extras.standings else _credits(table, name)
    lines = list(filter(None, [teaching.ending(table), extras.habit, standings]))
    small_print = _after_the_game(table)
    if small_print and word_count(" ".join([*lines, small_print])) <= MOST_RESULT_WORDS:
        lines.append(f"-# {small_print}")
    return "\n".join(filter(None, [*lines, _notice(table)]))


def _question(table: GameView, prompt: AnyPrompt | None) -> str | None:
    rules = table.kind.rules
    match prompt:
        case Prompt.UNSEEN:
            return unseen(table.layout)
        case WhichTwin():
            return "**Twins fit.** Which column should it go to?"
        case Prompt.GIVING_UP if rules.tries and table.secret and table.closes_at:
            opens = f"The solution stays hidden until it closes {countdown(table.closes_at)}."
            return f"**Give up this game?** {rules.giving_up} {opens}"
        case Prompt.GIVING_UP:
            return f"**Give up this game?** {rules.giving_up}"
        case Prompt.STARTING_OVER if rules.undo:
            return "**Start over?** That takes back every move, for good."
        case Prompt.STARTING_OVER:
            return f"**Start over?** That ends try {table.tries}, and fewer tries score more."
    return None


def _in_play(table: GameView, name: Namer) -> Iterator[str]:
    """A phone has room for only a few lines, so a hint or a lesson stands alone."""
    if table.hint or table.no_hint:
        yield _hint(table, table.hint) if table.hint else teaching.no_hint(table)
        if table.hinted:
            yield "-# With hints: one star, ranked after solves without."
    elif lesson := teaching.lesson(table):
        yield what_happened(table) if table.undone else ""
        yield lesson
    elif table.kind.rules.shared:
        yield from _shared(table, name)
    elif table.stuck:
        yield teaching.stuck(table)
    else:
        yield what_happened(table)
        yield from teaching.first_steps(table)
        if small_print := " · ".join(_small_print(table)):
            yield f"-# {small_print}"


def _shared(table: GameView, name: Namer) -> Iterator[str]:
    news = what_happened(table) or ("Took back a move." if table.undone else "")
    if table.changed_by:
        yield f"**{name(table.changed_by)}:** {news}"
    elif table.ref.revision:
        yield news
    else:
        yield "**Anyone here can tap.** Get every card up together."
        yield "-# Bump brings this table down the chat."
    if table.stuck:
        yield teaching.stuck(table)


def _credits(table: GameView, name: Namer) -> str | None:
    """Name the players of a shared game with their moves, as many as there is room for."""
    named, others = table.credits[:_MOST_CREDITED], len(table.credits) - _MOST_CREDITED
    players = [f"{name(it.name)} **{it.moves:,}**" for it in named]
    if others > 0:
        players.append(f"{others:,} more")
    return f"Moves: {' · '.join(players)}" if players else None


def _small_print(table: GameView) -> Iterator[str]:
    if table.can_hint and not (table.kind.rules.undo or table.hinted or table.acted):
        yield "Hint is open, but ranks you lower."
        return
    if table.late_for:
        yield f"From {short_date(table.late_for)}"
    elif table.deal:
        yield f"{table.kind.rules.noun} {table.deal}"
    if not (table.acted or table.undone or table.newcomer) and (grade := teaching.grade(table)):
        yield grade
    if table.closes_at and table.secret:
        yield f"Closes {countdown(table.closes_at)}"


def _after_the_game(table: GameView) -> str | None:
    rules = table.kind.rules
    if not (table.closes_at and table.secret):
        number = None if rules.mistake else short_number(table)
        return f"{rules.noun} {number}" if number else None
    if rules.closing is Closing.AFTER_ITS_DAY and not table.superseded:
        return f"Next one {countdown(table.closes_at - GRACE)}"
    return f"Closes {countdown(table.closes_at)}"


def _hint(table: GameView, hint: Hint) -> str:
    if hint.move == DRAW:
        return f"💡 **Draw:** {hint.reason}."
    origin = PlayStep(table.layout, hint.play).origin
    return f"💡 **{tell(play_step(table.layout, hint.play), hint.cards, origin)}:** {hint.reason}."


def _notice(table: GameView) -> str | None:
    return f"⚠️ {plain(table.notice)}" if table.notice else None
