"""The calendar, the chart and History."""

from datetime import date

from bot.chat import ids
from bot.features.stats.messages.history import HISTORY, HISTORY_PAGE
from bot.features.stats.messages.screens import CHART, READ_WEEK, RECORDS
from bot.games import new_games
from bot.games.users import User
from bot.games.view import GameRef
from bot.kinds import Kind
from tests.support.habit import begin_day
from tests.support.puzzles import hard_puzzle
from tests.support.winning import WINNING_LINE, WON_DEAL


async def walk(room):
    ann, bob = room.player("Ann"), room.player("Bob")
    for day in ("03-08", "03-09", "03-10"):
        await begin_day(room, day)
    await ann.slash("stats")
    await ann.tap_id(HISTORY())
    await ann.tap_id(RECORDS(ann.id, 1))

    await ann.slash("settings", display="text")
    for options in ({}, {"day": "yesterday"}):
        await ann.slash("puzzle", **options)
        await ann.move(hard_puzzle().solution)
    await ann.score(1)
    game, *_ = await ann.games()
    await ann.tap_id(ids.GIVE_UP(GameRef(game.id, game.revision)))
    for number in range(1, 10):
        await ann.slash("practice", deal=str(number))
        await ann.move("d")

    await new_games.start(room.services, User(ann.id, "Ann"), Kind.RANKED, WON_DEAL)
    await ann.slash("play")
    await ann.move(WINNING_LINE)

    for reader in (ann, bob):
        await reader.tap_id(RECORDS(ann.id, 1))
        await reader.slash("stats", player=ann.actor)
        await reader.tap_id(CHART(ann.id, date(2026, 3, 1).toordinal()))
    await ann.slash("settings", display="spoken")
    await ann.slash("stats")
    for day in (1, 8):
        await ann.tap_id(READ_WEEK(ann.id, date(2026, 3, day).toordinal()))
    await ann.tap_id(RECORDS(ann.id, 1))
    await ann.slash("settings", display="text")
    for page in (0, 1):
        await ann.tap_id(HISTORY_PAGE(page))
