"""The buttons under a finished table."""

from bot.chat.message import Button, Row, Style
from bot.chat.screens import leaderboard, reviewing, sharing, starting
from bot.chat.table.buttons import undo_button
from bot.chat.ways_in import DAILY
from bot.kinds import Scoring
from bot.play.standings import Question, Scope, default_period
from bot.play.table import Table
from bot.store.records import Board, Outcome
from solitaire.moves import DRAW


def afterwards(table: Table) -> list[Row]:
    """What starts a game or posts to the channel is out of reach of a second tap."""
    rows: list[Row] = [_going_on(table), _looking_back(table)]
    return rows[::-1] if _ended_in_a_row_of_moves(table) else rows


def _ended_in_a_row_of_moves(table: Table) -> bool:
    """On the pad the last row but one is a menu. With `moves` it may have ended the game."""
    by_itself = table.outcome in (Outcome.WON, Outcome.DEAD)
    drew = any(step.move == DRAW for step in table.last[:1])
    return by_itself and not drew and not table.preferences.uses_pad


def _going_on(table: Table) -> list[Button]:
    return [_play_again(table), Button("Share", sharing.share.id(table.turn)), *_copy(table)]


def _looking_back(table: Table) -> list[Button]:
    row = [
        Button("Review", reviewing.review.id(table.turn)),
        Button("Replay", sharing.replay.id(table.turn)),
    ]
    if scoring := table.kind.rules.scoring:
        board = Board.DAILY if Scoring.DAILY in scoring else Board.POINTS
        question = Question(board, default_period(board), Scope.SERVER)
        row.append(Button("Leaderboard", leaderboard.open_privately.id(question)))
    return [*row, undo_button(table)] if table.can_undo else row


def _play_again(table: Table) -> Button:
    if table.superseded:
        return DAILY._replace(label="Today's daily")
    scoring, label = table.kind.rules.scoring, "Play again"
    if scoring:
        label += " (ranked)" if Scoring.DAILY in scoring else ""
        return Button(label, starting.ranked.id(), Style.primary)
    difficulty = table.difficulty
    again = starting.proven_practice.id(difficulty) if difficulty else starting.practice.id()
    return Button(label, again, Style.primary)


def _copy(table: Table) -> list[Button]:
    if table.outcome is Outcome.CLOSED:
        going_on = starting.practise_from.id(table.turn, table.moves_made)
        return [Button("Continue as practice", going_on)]
    if table.deal:
        return [Button("Practise this deal", starting.practise_deal.id(table.deal))]
    return []
