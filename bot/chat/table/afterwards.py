"""The buttons under a finished table."""

from bot.chat.ids import Verb
from bot.chat.message import Button, Row, Style
from bot.chat.table.controls import undo_button
from bot.chat.ways_in import DAILY
from bot.play.standings import Scope, default_period
from bot.play.table import Table
from bot.store.records import Board, Kind, Outcome


def afterwards(table: Table) -> list[Row]:
    """Share is in the top row, out of reach of a tap that was meant for Draw."""
    turn = table.turn
    looking_back = [
        Button("Review", Verb.REVIEW(*turn)),
        Button("Replay", Verb.REPLAY(*turn)),
        Button("Share", Verb.SHARE(*turn)),
    ]
    going_on = [Button("Play again", _again(table), Style.primary)]
    if table.can_undo:
        going_on.append(undo_button(table))
    if table.outcome is Outcome.CLOSED:
        going_on.append(Button("Continue as practice", Verb.PRACTISE_FROM(*turn, table.moves_made)))
    elif not table.secret:
        going_on.append(Button("Practise this deal", Verb.PRACTICE_DEAL(table.deal)))
    if table.superseded:
        going_on.append(DAILY._replace(label="Today's daily"))
    elif table.kind is not Kind.PRACTICE:
        board = Board.DAILY if table.kind is Kind.DAILY else Board.POINTS
        question = (board, default_period(board), Scope.SERVER, 0)
        going_on.append(Button("Leaderboard", Verb.OPEN_BOARD(*question)))
    return [looking_back, going_on]


def _again(table: Table) -> str:
    if table.kind is not Kind.PRACTICE:
        return Verb.RANKED()
    return Verb.PRACTICE_PROVEN(table.difficulty) if table.difficulty else Verb.PRACTICE()
