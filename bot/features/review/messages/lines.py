"""Steps through a better plan, a winning line or a puzzle's solution, a play at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.chat import ids
from bot.chat.message import (
    LONGEST_TEXT,
    MENU_OPTIONS,
    Attachment,
    Button,
    Menu,
    Message,
    Option,
    Panel,
    Row,
    Style,
)
from bot.chat.text import counted, short_date
from bot.features.review.messages.ids import (
    ANSWER_STEP,
    PLAN_STEP,
    PRACTISE_DAY,
    PRACTISE_WIN,
    STEP,
    TYPED_ANSWER,
    TYPED_PLAN,
    TYPED_WIN,
    WIN_STEP,
)
from bot.features.review.messages.pictures import Illustrated, illustrated
from bot.features.review.messages.review import spread
from bot.features.review.messages.words import play_name, position_name, what_was_played
from bot.features.review.service import Hindsight
from bot.features.review.service.replays import Line, LineStep, Replay
from bot.kinds import Kind
from bot.store.records import Outcome

_MOST_STEPS_WITHOUT_A_MENU = 20


class Guide(NamedTuple):
    """A line, with the title and the buttons that suit where it came from."""

    line: Line
    title: str
    step_id: Callable[[int], str]
    typed_id: str
    practice: Button
    """It opens a practice game at the start of the line."""
    links: tuple[Button, ...] = ()
    lost_game: Replay | None = None
    """The player's game, if it was lost by the play that the line's first replaces."""


def plan_guide(line: Line) -> Guide:
    ref, start = line.replay.table.ref, line.start
    practice = Button("Practise this plan", ids.PRACTISE_FROM(ref, start))
    step_id, review = partial(PLAN_STEP, ref, start), Button("Review", STEP(ref, start, 0))
    return Guide(line, "A better plan", step_id, TYPED_PLAN(ref, start), practice, (review,))


def win_guide(found: Hindsight, line: Line) -> Guide:
    game, table = found.game, found.game.table
    links = [Button("Review", STEP(table.ref, line.start, 0))]
    if table.kind is Kind.PUZZLE and line.start > game.start:
        links.append(Button("Whole solution", ANSWER_STEP(table.day.toordinal(), 0)))
    return Guide(
        line,
        "Solution" if game.is_puzzle else "Winning line",
        partial(WIN_STEP, table.ref),
        TYPED_WIN(table.ref),
        Button("Practise this line", PRACTISE_WIN(table.ref)),
        tuple(links),
        game if found.fatal else None,
    )


def answer_guide(line: Line) -> Guide:
    day = line.replay.table.day
    ordinal, title = day.toordinal(), f"The answer for {short_date(day)}"
    practice = Button("Play this puzzle", PRACTISE_DAY(Kind.PUZZLE, ordinal))
    return Guide(line, title, partial(ANSWER_STEP, ordinal), TYPED_ANSWER(ordinal), practice)


def line_screen(guide: Guide, index: int) -> Illustrated:
    """Show the position before a step, with its arrow. After the last step comes the result."""
    replay, steps = guide.line.replay, guide.line.steps
    index = min(max(index, 0), len(steps))
    rows = list(_rows(guide, index))
    if index == len(steps):
        won = replay.table.outcome is Outcome.WON
        result = "Every card is up." if won else "This is where the plan leads."
        message = Message(f"**{guide.title}**\n{result}", rows)
        return illustrated(message, replay, replay.end, "The end")
    step, played, lines = steps[index], None, [f"**{guide.title}**"]
    if index == 0 and (game := guide.lost_game):
        moves, played = step.moves_before, game.play_after(step.moves_before)
        lines.append(f"{position_name(game, moves)} lost it. {what_was_played(game, moves)}")
    caption = f"Step {index + 1} of {len(steps)}"
    lines.append(f"**{caption}:** {_step_name(step)}.")
    if step.safe_cards:
        lines.append(f"-# Then {counted(step.safe_cards, 'safe card')} can go up.")
    message = Message("\n".join(lines), rows)
    return illustrated(message, replay, step.moves_before, caption, played=played, better=step.play)


def typed_message(guide: Guide) -> Message:
    """The text is the line alone, because a phone can only copy a whole message."""
    typed, label = guide.line.typed, guide.practice.label
    rows = [[guide.practice._replace(style=Style.primary)]]
    if len(typed) > LONGEST_TEXT:
        advice = f"Tap **{label}**, and paste this file's moves into `/move` in parts."
        file = Attachment("line.txt", typed.encode())
        return Message("", rows, [Panel(guide.title, advice)], file)
    advice = f"Copy this message, tap **{label}**, and paste it into `/move`."
    return Message(typed, rows, [Panel(guide.title, advice)])


def _step_name(step: LineStep) -> str:
    return f"draw {counted(step.draws, 'card')}" if step.draws else play_name(step.play)


def _rows(guide: Guide, index: int) -> Iterator[Row]:
    """While the deal is secret it can't be practised, so there is nowhere to paste its line."""
    steps, secret = guide.line.steps, guide.line.replay.table.secret
    ended = index == len(steps)
    back = Button("Back", guide.step_id(index - 1), enabled=index > 0)
    style = Style.secondary if ended else Style.primary
    on = Button("Next", guide.step_id(index + 1), style, enabled=not ended)
    if secret:
        yield [back, on, *guide.links]
        return
    yield [back, on, Button("Copy for /move", guide.typed_id)]
    if len(steps) > _MOST_STEPS_WITHOUT_A_MENU:
        yield _jumps(guide)
    practice = guide.practice._replace(style=Style.primary if ended else Style.secondary)
    yield [practice, *guide.links[:1]]
    if guide.links[1:]:
        yield list(guide.links[1:])


def _jumps(guide: Guide) -> Menu:
    options = [
        Option(f"Step {index + 1}", guide.step_id(index), _step_name(step))
        for index, step in spread(list(enumerate(guide.line.steps)), MENU_OPTIONS)
    ]
    return Menu("Jump to…", ids.MENU("jump"), options)
