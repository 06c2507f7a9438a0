"""The text above the picture. It says only what the picture doesn't."""

from collections.abc import Iterable, Iterator

from bot.chat.message import Extras
from bot.chat.text import (
    Namer,
    countdown,
    lines_on_a_phone,
    nameless,
    numbered,
    plain,
    short_number,
    word_count,
)
from bot.clock import GRACE
from bot.games.view import GameView
from bot.kinds import Closing, Rules, Scoring
from bot.languages import _, button_label, current, plural, say
from bot.store.records.games import Display
from bot.table import teaching
from bot.table.news import what_happened
from bot.table.prompts import AnyPrompt, Prompt, Reading, WhichTwin
from bot.table.spoken import read_out
from bot.table.words import play_in_words, unseen
from solitaire.moves import DRAW
from solitaire.phrases import Phrase
from solitaire.solver import Hint

MOST_RESULT_WORDS = 35
_MOST_CREDITED = 8
_MOST_LINES = 4
_LINES_IN_VIEW = 3
"""A small phone shows so many above the picture: the last of the text."""


def status(table: GameView, prompt: AnyPrompt | None = None, name: Namer = nameless) -> str:
    """Write the text of a table that is being played. It may be empty."""
    lines = [asked] if (asked := question(table, prompt)) else [*_in_play(table, name)]
    if table.preferences.display is Display.PICTURE:
        lines = _fitted(table, lines)
    return _with_notice(table, lines)


def result(table: GameView, extras: Extras, name: Namer = nameless) -> str:
    """Write the text of a finished table. Its small print is left out if there is no room."""
    standings = extras.standings(name) if extras.standings else _credits(table, name)
    ending = teaching.ending(table)
    if table.hinted and not table.kind.rules.puzzle:  # A puzzle's own ending says so.
        ending = Phrase.sentences(ending, _("Hints were used."))
    lines = [say(it) for it in (ending, extras.habit, standings) if it]
    small_print = _after_the_game(table)
    if small_print and word_count(" ".join([*lines, small_print])) <= MOST_RESULT_WORDS:
        lines.append(f"-# {small_print}")
    return _with_notice(table, lines)


def question(table: GameView, prompt: AnyPrompt | None) -> str | None:
    """Write what a prompt asks or lists, if anything."""
    rules = table.kind.rules
    match prompt:
        case Prompt.UNSEEN:
            return unseen(table.layout)
        case Reading(topic):
            return read_out(table.layout, topic)
        case WhichTwin():
            return _("**Twins fit.** Which column should it go to?")
        case Prompt.PLAYING_LINE:
            return _("**Play your moves here?** Check the table first.")
        case Prompt.GIVING_UP:
            return say(Phrase.sentences(_give_up(rules), _at_stake(table), _solution_hidden(table)))
        case Prompt.STARTING_OVER if rules.undo:
            return _("**Start over?** That takes back every move, for good.")
        case Prompt.STARTING_OVER:
            return _(
                "**Start over?** That ends try {number}, and fewer tries score more.",
                number=table.tries,
            )
    return None


def _fitted(table: GameView, lines: list[str]) -> list[str]:
    """Where the text is too long for a phone, put its small print first and leave some out."""

    def length() -> int:
        return lines_on_a_phone(_with_notice(table, lines))

    if length() <= _LINES_IN_VIEW:
        return lines
    small_print = [it for it in lines if it.startswith("-# ")]
    lines = [*small_print, *(it for it in lines if it not in small_print)]
    first_steps = teaching.first_steps(table) if table.notice else []
    for spare in (*small_print, what_happened(table), teaching.lesson_title(table), *first_steps):
        if spare in lines and length() > _MOST_LINES:
            lines.remove(spare)
    return lines


def _give_up(rules: Rules) -> str:
    if rules.lesson:
        return _("**Give up this lesson?**")
    return _("**Give up this puzzle?**") if rules.puzzle else _("**Give up this game?**")


def _at_stake(table: GameView) -> str:
    """Say what giving up means. The points of the deal's own safe cards take a move to earn."""
    rules = table.kind.rules
    if table.acted or Scoring.POINTS not in rules.scoring:
        return rules.giving_up
    last_chance = _("There is no second attempt.") if table.closes_at else None
    return Phrase.sentences(_("You haven't moved, so it earns no points."), last_chance)


def _solution_hidden(table: GameView) -> str | None:
    if not (table.kind.rules.tries and table.secret and table.closes_at):
        return None
    # Translators: {when} is a countdown, such as "in 3 hours".
    return _("The solution stays hidden until it closes {when}.", when=countdown(table.closes_at))


def _in_play(table: GameView, name: Namer) -> Iterator[str]:
    """Write a table's lines. A phone has room for few, so a hint or a lesson stands alone."""
    if table.hint or table.no_hint:
        yield _hint(table, table.hint) if table.hint else teaching.no_hint(table)
        if table.hinted and table.kind.rules.scoring:
            yield "-# " + _("With hints: one star, ranked after solves without.")
    elif lesson := teaching.lesson(table):
        yield what_happened(table) if table.undone else ""
        yield "" if table.notice else teaching.lesson_title(table)
        yield lesson
    elif table.kind.rules.shared:
        yield from _shared(table, name)
    elif table.stuck:
        yield teaching.stuck(table)
    else:
        yield what_happened(table)
        yield from teaching.first_steps(table)
        if not table.notice and (small_print := " · ".join(_small_print(table))):
            yield f"-# {small_print}"


def _shared(table: GameView, name: Namer) -> Iterator[str]:
    news = what_happened(table) or (_("Took back a move.") if table.undone else "")
    if table.changed_by:
        # Translators: A player at a shared table, and a sentence about their move.
        yield _("**{name}:** {news}", name=name(table.changed_by), news=news)
    elif table.acted or table.undone:
        yield news
    else:
        yield _("**Anyone here can tap.** Get every card up together.")
        # Translators: "Bump" is a button, or an option of the menu.
        yield "-# " + _("Bump brings this table down the chat.")
    if table.stuck:
        yield teaching.stuck(table)


def _credits(table: GameView, name: Namer) -> str | None:
    """Name the players of a shared game with their moves, as many as there is room for."""
    named, others = table.credits[:_MOST_CREDITED], len(table.credits) - _MOST_CREDITED
    players = [f"{name(it.name)} **{say(it.moves)}**" for it in named]
    if others > 0:
        # Translators: Ends a list of players.
        players.append(plural("{count} more", "{count} more", count=others))
    return _("Moves: {players}", players=" · ".join(players)) if players else None


def _small_print(table: GameView) -> Iterator[str]:
    if table.can_hint and not (table.kind.rules.undo or table.hinted or table.acted):
        # Translators: "Hint" is a button, which may be used from now on.
        yield _("Hint is open, but ranks you lower.")
        return
    if table.late_for:
        # Translators: The day whose cards this practice game has.
        yield _("From {day}", day=table.late_for)
    if table.deal:
        yield say(numbered(table.kind, table.deal))
    if not (table.acted or table.undone or table.newcomer) and (grade := teaching.grade(table)):
        yield grade
    if table.closes_at and table.secret:
        # Translators: {when} is a countdown, such as "in 3 hours".
        yield _("Closes {when}", when=countdown(table.closes_at))


def _after_the_game(table: GameView) -> str | None:
    rules = table.kind.rules
    if not (table.closes_at and table.secret):
        number = None if rules.lesson else short_number(table)
        return say(numbered(table.kind, number)) if number else None
    if rules.closing is Closing.AFTER_ITS_DAY and not table.superseded:
        # Translators: The next daily game or puzzle. {when} is such as "in 3 hours".
        return _("Next one {when}", when=countdown(table.closes_at - GRACE))
    if rules.closing is Closing.WITH_ITS_CHALLENGE:
        # Translators: A challenge may close sooner. {when} is such as "in 2 days".
        return _("Closes {when} at the latest", when=countdown(table.closes_at))
    return _("Closes {when}", when=countdown(table.closes_at))


def _hint(table: GameView, hint: Hint) -> str:
    move = button_label("Draw") if hint.move == DRAW else play_in_words(table.layout, hint.play)
    reason: str = hint.reason
    pictured = table.preferences.display is Display.PICTURE
    if pictured and lines_on_a_phone(f"{move}: {say(reason)}") > _MOST_LINES:
        reason = say(hint.reason.values.get("first", reason))  # Of two clauses.
    text = _("💡 **{move}:** {reason}.", move=move, reason=reason)
    if not pictured or lines_on_a_phone(text) <= _LINES_IN_VIEW:
        return text
    # Translators: A long hint, with the move last so that it stays in view.
    text = _("{reason}: 💡 **{move}**", move=move, reason=reason)
    return text[0].upper() + text[1:]


def _with_notice(table: GameView, lines: Iterable[str]) -> str:
    """Put a notice where it is met first: next to the picture, or at the start if read aloud."""
    notice = f"⚠️ {plain(say(table.notice))}" if table.notice else None
    return "\n".join(filter(None, [notice, *lines] if current().spoken else [*lines, notice]))
