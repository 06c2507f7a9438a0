"""What a finished table adds: how others did with the same cards, and what is left to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.boards import day_standings
from bot.chat.call import Call
from bot.chat.challenges.words import own_standings
from bot.chat.text import Namer
from bot.kinds import Closing, Scoring
from bot.play import attempts, challenge_cards, standings
from bot.play.table import Table
from bot.store.records import Board

_ROWS = 3
"""With the player's own. More would push the picture off a phone's screen."""


def board_of(table: Table) -> Board | None:
    """The board that says most about a game."""
    boards = {Scoring.STARS: Board.PUZZLE, Scoring.DAILY: Board.DAILY, Scoring.POINTS: Board.POINTS}
    return next((it for scoring, it in boards.items() if scoring in table.kind.rules.scoring), None)


async def results_of(call: Call, table: Table) -> Callable[[Namer], str] | None:
    """The standings of those who played the same cards, if any did."""
    board, visitor = board_of(table), call.visitor
    if table.challenge_id:
        card = await challenge_cards.card(call.house, table.challenge_id)
        return partial(own_standings, card, visitor.id)
    if board is None or table.kind.rules.closing is not Closing.AFTER_ITS_DAY:
        return None
    found = await standings.of_day(call.house, board, table.day, visitor.server_id, visitor.id)
    return partial(day_standings, board, table.day, found, most_rows=_ROWS)


async def with_next_up(call: Call, table: Table) -> Table:
    if table.kind.rules.closing is not Closing.AFTER_ITS_DAY:
        return table
    return replace(
        table, next_up=await attempts.still_to_play(call.house, call.visitor.id, table.kind)
    )
