"""Requests of one player that race, as they can from two processes, never deadlock."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.errors import NoGame
from bot.features.account import service as account
from bot.features.daily import service as daily
from bot.games import playing
from bot.games.users import User
from bot.kinds import Kind
from bot.store import days
from bot.store.records.games import DaysGame
from solitaire.moves import DRAW
from solitaire.solver import Difficulty
from tests.support.room import Clock, settings_for
from tests.support.winning import WON_DEAL


@pytest.mark.parametrize("rival", [daily.attempt, account.delete])
async def test_a_dailys_first_move_races_with_the_same_players_other_requests(database_url, rival):
    async with build(settings_for(database_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        services = app.services
        async with services.database.writing() as db:
            await days.settle_game(
                db, Kind.DAILY, services.calendar.today(), DaysGame(WON_DEAL, Difficulty.EASY)
            )

        async def later(request, steps):
            await asyncio.sleep(steps / 2_000)
            await request

        for number in range(1, 21):
            ann = User(number, "Ann", server_id=1)
            table = await daily.attempt(services, ann)
            tap = playing.move(services, ann, table.ref, DRAW)
            results = await asyncio.gather(
                tap, later(rival(services, ann), number), return_exceptions=True
            )
            assert [
                it for it in results if isinstance(it, Exception) and not isinstance(it, NoGame)
            ] == []
