"""The buttons under a finished table."""

from bot.chat.message import Button, Row, Style
from bot.chat.screens import leaderboard, reviewing, sharing, starting
from bot.chat.table.controls import undo_button
from bot.chat.ways_in import DAILY
from bot.kinds import Scoring
from bot.play.standings import Question, Scope, default_period
from bot.play.table import Table
from bot.store.records import Board, Outcome


def afterwards(table: Table) -> list[Row]:
    """Share is in the top row, out of reach of a tap that was meant for Draw."""
    turn = table.turn
    looking_back = [
        Button("Review", reviewing.review.id(turn)),
        Button("Replay", sharing.replay.id(turn)),
        Button("Share", sharing.share.id(turn)),
    ]
    going_on = [Button("Play again", _again(table), Style.primary)]
    if table.can_undo:
        going_on.append(undo_button(table))
    if table.outcome is Outcome.CLOSED:
        going_on.append(
            Button("Continue as practice", starting.practise_from.id(turn, table.moves_made))
        )
    elif table.deal:
        going_on.append(Button("Practise this deal", starting.practise_deal.id(table.deal)))
    if table.superseded:
        going_on.append(DAILY._replace(label="Today's daily"))
    elif table.kind.rules.scoring:
        board = Board.DAILY if Scoring.DAILY in table.kind.rules.scoring else Board.POINTS
        question = Question(board, default_period(board), Scope.SERVER)
        going_on.append(Button("Leaderboard", leaderboard.open_privately.id(question)))
    return [looking_back, going_on]


def _again(table: Table) -> str:
    if table.kind.rules.scoring:
        return starting.ranked.id()
    return (
        starting.proven_practice.id(table.difficulty)
        if table.difficulty
        else starting.practice.id()
    )
