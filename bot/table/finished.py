"""The buttons under a finished table."""

from bot.chat import ids
from bot.chat.message import Button, Extras, Row, Style
from bot.chat.start_buttons import PUZZLE
from bot.games.view import GameView
from bot.kinds import Closing
from bot.store.records import Outcome
from bot.table.buttons import undo_button
from solitaire.lessons import LESSONS
from solitaire.moves import COLUMNS
from solitaire.solver import Difficulty


def finished_rows(table: GameView, extras: Extras) -> list[Row]:
    """`Play again` and `Share` take the line of the pad's menu, where no game can have been ended.

    Lines are counted from the bottom, and as a phone wraps them.
    """
    rules = table.kind.rules
    if rules.mistake:
        return [[_after_lesson(table)]]
    others, going_on, last = (
        _others(table, extras),
        _going_on(table, extras),
        _looking_back(table, extras),
    )
    if rules.undo and not rules.puzzle:  # There, Hint and Undo wrap the last row in two.
        others, last = [], [*last, *others]
    rows = [last, going_on] if _ended_in_a_row_of_moves(table) else [going_on, last]
    return [row for row in (others, *rows) if row]


def _ended_in_a_row_of_moves(table: GameView) -> bool:
    """On the pad the last row but one is a menu. With `moves` it may send a card to a column."""
    by_itself = table.outcome in (Outcome.WON, Outcome.DEAD)
    to_a_column = any(step.move.target in COLUMNS for step in table.last[:1])
    return by_itself and to_a_column and not table.preferences.uses_pad


def _after_lesson(table: GameView) -> Button:
    if table.deal is None or table.deal == len(LESSONS):
        return PUZZLE
    return Button("Next lesson", ids.LESSON(table.deal + 1), Style.primary)


def _going_on(table: GameView, extras: Extras) -> list[Button]:
    again = extras.again or _play_again(table)
    style = Style.secondary if extras.next_up or _worth_reviewing(table) else Style.primary
    return [again._replace(style=style), Button("Share", ids.SHARE(table.ref))]


def _looking_back(table: GameView, extras: Extras) -> list[Button]:
    style = Style.primary if _worth_reviewing(table) and not extras.next_up else Style.secondary
    row = [
        Button("Review", ids.REVIEW(table.ref), style),
        Button("Replay", ids.REPLAY(table.ref)),
    ]
    return [*row, undo_button(table)] if table.can_undo else row


def _worth_reviewing(table: GameView) -> bool:
    """A loss teaches, unless it is of a puzzle whose solution is still secret."""
    lost = table.acted and table.outcome is not Outcome.WON
    return lost and not (table.kind.rules.puzzle and table.secret)


def _others(table: GameView, extras: Extras) -> list[Button]:
    """The buttons that a stray tap does no harm with. The day's other game comes first."""
    return [*filter(None, [extras.next_up]), *_copy(table), *extras.links]


def _play_again(table: GameView) -> Button:
    """Another game like it. Where there is only one such, the label says what comes instead."""
    rules, difficulty = table.kind.rules, table.difficulty
    if rules.scoring and not rules.puzzle:
        again, instead = ids.RANKED(), " (ranked)"
    elif rules.puzzle:
        again, instead = ids.GRADED_PUZZLE(difficulty or Difficulty.EASY), " (practice)"
    else:
        again = ids.GRADED_DEAL(difficulty) if difficulty else ids.PRACTICE()
        instead = " (practice)"
    return Button("Play again" + instead * (rules.closing is not Closing.NEVER), again)


def _copy(table: GameView) -> list[Button]:
    if table.outcome is Outcome.CLOSED:
        going_on = ids.PRACTISE_FROM(table.ref, table.moves_made)
        return [Button("Continue as practice", going_on)]
    if table.deal is None:
        return []
    if table.kind.rules.puzzle:
        return [Button("Practise this puzzle", ids.PRACTISE_FROM(table.ref, 0))]
    return [Button("Practise this deal", ids.NUMBERED_DEAL(table.deal))]
