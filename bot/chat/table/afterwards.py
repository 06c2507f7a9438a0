"""The buttons under a finished table."""

from bot.chat.message import Button, Row, Style
from bot.chat.screens import challenges, leaderboard, playing, puzzles, reviewing, sharing, starting
from bot.chat.table.buttons import undo_button
from bot.chat.table.results import board_of
from bot.chat.ways_in import DAILY, PUZZLE
from bot.kinds import Closing
from bot.play.standings import Question, Scope, default_period
from bot.play.table import Table
from bot.store.records import Outcome
from solitaire.lessons import LESSONS
from solitaire.moves import COLUMNS
from solitaire.solver import Difficulty


def afterwards(table: Table) -> list[Row]:
    """`Play again` and `Share` take the line of the pad's menu, where no game can have been ended.

    Lines are counted from the bottom, and as a phone wraps them.
    """
    rules = table.kind.rules
    if rules.mistake:
        return [[_after_lesson(table)]]
    others, going_on, last = _others(table), _going_on(table), _looking_back(table)
    if rules.undo and not rules.puzzle:  # There, Hint and Undo wrap the last row in two.
        others, last = [], [*last, *others]
    rows = [last, going_on] if _ended_in_a_row_of_moves(table) else [going_on, last]
    return [row for row in (others, *rows) if row]


def _ended_in_a_row_of_moves(table: Table) -> bool:
    """On the pad the last row but one is a menu. With `moves` it may send a card to a column."""
    by_itself = table.outcome in (Outcome.WON, Outcome.DEAD)
    to_a_column = any(step.move.target in COLUMNS for step in table.last[:1])
    return by_itself and to_a_column and not table.preferences.uses_pad


def _after_lesson(table: Table) -> Button:
    if table.deal is None or table.deal == len(LESSONS):
        return PUZZLE
    return Button("Next lesson", puzzles.next_lesson.id(table.deal + 1), Style.primary)


def _going_on(table: Table) -> list[Button]:
    if table.challenge_id and not table.secret:
        again = Button("Rematch", challenges.rematch.id(table.challenge_id))
    else:
        again = _play_again(table)
    style = Style.secondary if table.next_up or _worth_reviewing(table) else Style.primary
    return [again._replace(style=style), Button("Share", sharing.share.id(table.turn))]


def _looking_back(table: Table) -> list[Button]:
    style = Style.primary if _worth_reviewing(table) and not table.next_up else Style.secondary
    row = [
        Button("Review", reviewing.review.id(table.turn), style),
        Button("Replay", sharing.replay.id(table.turn)),
    ]
    return [*row, undo_button(table)] if table.can_undo else row


def _worth_reviewing(table: Table) -> bool:
    """A loss teaches, unless it is of a puzzle whose solution is still secret."""
    lost = table.acted and table.outcome is not Outcome.WON
    return lost and not (table.kind.rules.puzzle and table.secret)


def _others(table: Table) -> list[Button]:
    """What a stray tap can do no harm with, the rest of the day first."""
    row = _copy(table)
    if table.next_up:
        row.insert(0, PUZZLE if table.next_up.rules.puzzle else DAILY)
    if table.challenge_id and table.secret:
        row.append(Button("Results", playing.look.id(table.turn)))
    if board := board_of(table):
        question = Question(board, default_period(board), Scope.SERVER)
        row.append(Button("Leaderboard", leaderboard.open_privately.id(question)))
    return row


def _play_again(table: Table) -> Button:
    """Another game like it. Where there is only one such, the label says what comes instead."""
    rules, difficulty = table.kind.rules, table.difficulty
    if rules.scoring and not rules.puzzle:
        again, instead = starting.ranked.id(), " (ranked)"
    elif rules.puzzle:
        again, instead = puzzles.of_difficulty.id(difficulty or Difficulty.EASY), " (practice)"
    else:
        again = starting.proven_practice.id(difficulty) if difficulty else starting.practice.id()
        instead = " (practice)"
    return Button("Play again" + instead * (rules.closing is not Closing.NEVER), again)


def _copy(table: Table) -> list[Button]:
    if table.outcome is Outcome.CLOSED:
        going_on = starting.practise_from.id(table.turn, table.moves_made)
        return [Button("Continue as practice", going_on)]
    if table.deal is None:
        return []
    if table.kind.rules.puzzle:
        return [Button("Practise this puzzle", starting.practise_from.id(table.turn, 0))]
    return [Button("Practise this deal", starting.practise_deal.id(table.deal))]
