"""Shows a better plan, a win or a puzzle's solution: a play at a time, typed, or animated."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.chat import ids
from bot.chat.message import (
    LONGEST_TEXT,
    MENU_OPTIONS,
    Attachment,
    Button,
    Illustrated,
    Menu,
    Message,
    Option,
    Panel,
    Row,
    Style,
)
from bot.chat.start_buttons import GENTLE_DEAL
from bot.features.review.messages.ids import (
    ANSWER_STEP,
    PLAN_STEP,
    PRACTISE_DAY,
    PRACTISE_WIN,
    READ_ANSWER,
    READ_PLAN,
    READ_WIN,
    STEP,
    SUMMARY,
    TYPED_ANSWER,
    TYPED_PLAN,
    TYPED_WIN,
    WATCH_WIN,
    WIN_STEP,
)
from bot.features.review.messages.pictures import illustrated
from bot.features.review.messages.review import (
    BACK,
    JUMP_TO,
    NEXT,
    PLAY_PUZZLE,
    practise_afresh,
    spread,
)
from bot.features.review.messages.story import THE_END, ending, what_was_played
from bot.features.review.replays import Line, LineStep
from bot.features.review.service import GameReview
from bot.kinds import Kind
from bot.languages import _, button_label, current, plural, say
from bot.store.records.games import Outcome
from bot.table.spoken import read_out, reading_menu
from solitaire.layout import Layout
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep

_MOST_STEPS_WITHOUT_A_MENU = 20
# Translators: It shares a row with "Back" and "Next": 22 letters for the three.
_REVIEW = Phrase.button_label("Review")


class Guide(NamedTuple):
    """A line, with the title and the buttons that suit where it came from."""

    line: Line
    title: str
    step_id: Callable[[int], str]
    read_id: Callable[[int, int], str]
    typed_id: str
    practice: Button
    """It opens a practice game at the start of the line."""
    back: tuple[Button, ...] = ()
    extras: tuple[Button, ...] = ()
    preface: str = ""
    """It takes the title's place at the first step."""
    fatal: PlayStep | None = None
    """The play that the line's first replaces, if that lost the game."""


def plan_guide(line: Line) -> Guide:
    ref, start = line.replay.table.ref, line.start
    practice = Button(button_label("Practise this plan"), ids.PRACTISE_FROM(ref, start))
    step_id, review = partial(PLAN_STEP, ref, start), Button(_REVIEW, STEP(ref, start, 0))
    read_id = partial(READ_PLAN, ref, start)
    return Guide(
        line, _("A better plan"), step_id, read_id, TYPED_PLAN(ref, start), practice, (review,)
    )


def win_guide(review: GameReview, line: Line) -> Guide:
    game, table, ref = review.game, review.game.table, review.game.table.ref
    extras = []
    if not game.is_puzzle:
        # Translators: To see a win as an animation. It and "Copy for /move" share 28 letters.
        extras.append(Button(button_label("Watch"), WATCH_WIN(ref)))
    elif table.kind is Kind.PUZZLE and line.start > game.start:
        # Translators: A puzzle's whole solution. It and "Copy for /move" share 28 letters.
        extras.append(Button(button_label("From move 1"), ANSWER_STEP(table.day.toordinal(), 0)))
    return Guide(
        line,
        _("Solution") if game.is_puzzle else _("Winning line"),
        partial(WIN_STEP, ref),
        partial(READ_WIN, ref),
        TYPED_WIN(ref),
        Button(button_label("Practise this line"), PRACTISE_WIN(ref)),
        (Button(_REVIEW, STEP(ref, line.start, 0) if game.is_puzzle else SUMMARY(ref)),),
        tuple(extras),
        _preface(review, line.start),
        game.play_after(line.start) if review.fatal else None,
    )


def answer_guide(line: Line) -> Guide:
    day = line.replay.table.day
    ordinal, title = day.toordinal(), _("The answer for {day}", day=day)
    practice = Button(PLAY_PUZZLE, PRACTISE_DAY(Kind.PUZZLE, ordinal))
    step_id, read_id = partial(ANSWER_STEP, ordinal), partial(READ_ANSWER, ordinal)
    return Guide(line, title, step_id, read_id, TYPED_ANSWER(ordinal), practice)


def line_screen(guide: Guide, index: int) -> Illustrated:
    """Show the position before a step, with its arrow. After the last step comes the result."""
    replay, steps = guide.line.replay, guide.line.steps
    index = min(max(index, 0), len(steps))
    rows = list(_rows(guide, index))
    if index == len(steps):
        won = replay.table.outcome is Outcome.WON
        result = _("Every card is up.") if won else _("This is where the plan leads.")
        message = Message(f"**{guide.title}**\n{result}", rows)
        return illustrated(message, replay, replay.end, THE_END)
    step, played = steps[index], None if index else guide.fatal
    lines = [guide.preface if guide.preface and not index else f"**{guide.title}**"]
    caption = Phrase("Step {number} of {total}", number=index + 1, total=len(steps))
    # Translators: {step} is "Step 1 of 5".
    lines.append(_("**{step}:** {play}.", step=caption, play=_step_name(step)))
    if count := step.safe_cards:
        safe = plural(
            "Then {count} safe card can go up.", "Then {count} safe cards can go up.", count=count
        )
        lines.append(f"-# {safe}")
    message = Message("\n".join(lines), rows)
    return illustrated(message, replay, step.moves_before, caption, played=played, better=step.play)


def reading_message(guide: Guide, index: int, topic: int) -> Message:
    """Read out a part of the position before a step, over that step's own buttons."""
    index = min(max(index, 0), len(guide.line.steps))
    return Message(read_out(_layout_at(guide.line, index), topic), list(_rows(guide, index)))


def typed_message(guide: Guide) -> Message:
    """Write a line to copy. It is the whole text, since a phone copies only whole messages."""
    typed, label = guide.line.typed, guide.practice.label
    rows = [[guide.practice._replace(style=Style.primary)]]
    if len(typed) > LONGEST_TEXT:
        advice = _(
            "Tap **{button}**, and paste this file's moves into `/move` in parts.", button=label
        )
        file = Attachment("line.txt", typed.encode())
        return Message("", rows, [Panel(guide.title, advice)], file)
    advice = _("Copy this message, tap **{button}**, and paste it into `/move`.", button=label)
    return Message(typed, rows, [Panel(guide.title, advice)])


def no_win_message(review: GameReview) -> Message:
    if review.proven.is_won(review.game.end):
        text = say(ending(review.game))
    elif review.proven.is_lost(review.game.start):
        text = _("This deal can't be won.")
    else:
        text = _("I found no win, even knowing the stock. There may be one.")
    gentle = GENTLE_DEAL._replace(style=Style.primary)
    return Message(text, [[gentle], [practise_afresh(review.game)]])


def watch_message(guide: Guide, gif: Attachment) -> Message:
    win = guide.line
    if after := win.replay.counted(win.start):
        title = plural(
            "A win in {count} move, starting after move {number}",
            "A win in {count} moves, starting after move {number}",
            count=win.length,
            number=after,
        )
    else:
        title = plural(
            "A win in {count} move, starting at the deal",
            "A win in {count} moves, starting at the deal",
            count=win.length,
        )
    button = guide.practice._replace(style=Style.primary)
    return Message(f"**{title}**", [[button]], attachment=gif)


def _layout_at(line: Line, index: int) -> Layout:
    return line.steps[index].play.before if index < len(line.steps) else line.replay.layouts[-1]


def _preface(review: GameReview, start: int) -> str:
    """Say only what is proven. A play is called fatal only when the two proofs meet on it."""
    game, after = review.game, review.game.counted(start)
    if review.fatal:
        lost = _("Move {number} lost it.", number=after + 1)
        return f"**{lost}** {say(what_was_played(game, start))}"
    if game.is_puzzle:
        return ""
    if start <= game.start:
        return _("**Knowing the stock, it could be won from the deal.**")
    if start == game.end:
        return _("**Knowing the stock, it could be won where you stopped.**")
    return _("**Knowing the stock, it could be won after move {number}.**", number=after)


def _step_name(step: LineStep) -> str:
    if step.draws:
        return plural("draw {count} card", "draw {count} cards", count=step.draws)
    return say(step.play.full_name)


def _rows(guide: Guide, index: int) -> Iterator[Row]:
    """Lay out a step's controls. A secret deal can't be practised, so its line isn't offered."""
    steps, secret = guide.line.steps, guide.line.replay.table.secret
    ended = index == len(steps)
    back = Button(BACK, guide.step_id(index - 1), enabled=index > 0)
    style = Style.secondary if ended else Style.primary
    on = Button(NEXT, guide.step_id(index + 1), style, enabled=not ended)
    yield [back, on, *guide.back]
    if current().spoken:
        menu_id = ids.MENU(ids.READ_OUT.verb)
        yield reading_menu(_layout_at(guide.line, index), menu_id, partial(guide.read_id, index))
    if secret:
        return
    if len(steps) > _MOST_STEPS_WITHOUT_A_MENU:
        yield _jumps(guide)
    yield [guide.practice._replace(style=Style.primary if ended else Style.secondary)]
    yield [*guide.extras, Button(button_label("Copy for /move"), guide.typed_id)]


def _jumps(guide: Guide) -> Menu:
    options = [
        Option(_("Step {number}", number=index + 1), guide.step_id(index), _step_name(step))
        for index, step in spread(list(enumerate(guide.line.steps)), MENU_OPTIONS)
    ]
    return Menu(JUMP_TO, ids.MENU("jump"), options)
