"""A request that is still under way when its player deletes their data stores nothing."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.kinds import Kind
from bot.play import accounts, challenge_cards, challenges, puzzles, starting, visitors
from bot.play.visitors import Visitor
from bot.store import players
from solitaire.errors import Refusal
from solitaire.solver import Difficulty
from tests.room import Clock, settings_for

ANN, BOB = Visitor(1, "Ann", channel_id=1), Visitor(2, "Bob", channel_id=1)


@pytest.fixture
async def house(database_url):
    async with build(settings_for(database_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        yield app.house


def asking(house):
    return replace(ANN, asked_at=house.calendar.now())


async def is_stored(house):
    async with house.database.reading() as db:
        return await players.find(db, ANN.id) != (None, None)


async def test_a_search_that_ends_after_a_deletion_neither_stores_nor_names_the_player(house):
    challenge_id = await challenges.make(house, BOB, Kind.CHALLENGE_PUZZLE, None)
    accepting = asyncio.create_task(challenges.accept(house, asking(house), challenge_id))
    await accounts.delete(house, asking(house))
    with pytest.raises(Refusal, match="deleted your data"):
        await accepting
    assert (await challenge_cards.card(house, challenge_id)).standings == []
    assert not await is_stored(house)


async def test_only_requests_from_before_the_deletion_are_refused(house):
    earlier = asking(house)
    await accounts.delete(house, asking(house))
    await visitors.forget_old_deletions(house)
    with pytest.raises(Refusal, match="deleted your data"):
        await puzzles.of_difficulty(house, earlier, Difficulty.GENTLE)
    with pytest.raises(Refusal, match="deleted your data"):
        await accounts.settings(house, earlier, autoplay=False)
    assert not await is_stored(house)
    await starting.ranked(house, asking(house))
    assert await is_stored(house)


async def test_the_mark_of_a_deletion_is_forgotten_after_an_hour(house):
    earlier = asking(house)
    await accounts.delete(house, asking(house))
    house.calendar.now.advance(minutes=61)
    await visitors.forget_old_deletions(house)
    await starting.ranked(house, earlier)
    assert await is_stored(house)
