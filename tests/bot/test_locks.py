"""Requests of one player that race, as they can from two processes, never deadlock."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.play import accounts, daily, turns
from bot.play.errors import NoGame
from bot.play.visitors import Visitor
from bot.store import dailies
from solitaire.moves import DRAW
from tests.room import Clock, settings_for
from tests.winning import WON_DEAL


@pytest.mark.parametrize("rival", [daily.attempt, accounts.delete])
async def test_a_dailys_first_move_races_with_the_same_players_other_requests(database_url, rival):
    async with build(settings_for(database_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        house = app.house
        async with house.database.writing() as db:
            await dailies.settle_deal(db, house.calendar.today(), WON_DEAL)

        async def later(request, steps):
            await asyncio.sleep(steps / 2_000)
            await request

        for number in range(1, 21):
            ann = Visitor(number, "Ann", server_id=1)
            table = await daily.attempt(house, ann)
            tap = turns.move(house, ann, table.turn, DRAW)
            results = await asyncio.gather(
                tap, later(rival(house, ann), number), return_exceptions=True
            )
            assert [
                it for it in results if isinstance(it, Exception) and not isinstance(it, NoGame)
            ] == []
