"""A request that is still under way when its player deletes their data stores nothing."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.features.account import service as account
from bot.features.challenges import cards as challenges_cards
from bot.features.challenges import service as challenges
from bot.features.play import service as play
from bot.features.puzzles import service as puzzles
from bot.games.users import User
from bot.kinds import Kind
from bot.store import players
from solitaire.errors import Refusal
from solitaire.solver import Difficulty
from tests.support.challenges import make_challenge
from tests.support.room import Clock, settings_for

ANN, BOB = User(1, "Ann", channel_id=1), User(2, "Bob", channel_id=1)


@pytest.fixture
async def services(migrated_url):
    async with build(settings_for(migrated_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        yield app.services


def asking(services):
    return replace(ANN, asked_at=services.calendar.now())


async def is_stored(services):
    async with services.database.reading() as db:
        return await players.find(db, ANN.id) != (None, None)


async def test_an_accept_that_is_served_after_a_deletion_neither_stores_nor_names_the_player(
    services,
):
    challenge_id = await make_challenge(services, BOB, Kind.CHALLENGE_PUZZLE, None)
    earlier = asking(services)
    await account.delete(services, asking(services))
    with pytest.raises(Refusal, match="deleted your data"):
        await challenges.accept(services, earlier, challenge_id)
    assert (await challenges_cards.card(services, challenge_id)).standings == []
    assert not await is_stored(services)


async def test_only_requests_from_before_the_deletion_are_refused(services):
    earlier = asking(services)
    await account.delete(services, asking(services))
    await account.forget_old_marks(services)
    with pytest.raises(Refusal, match="deleted your data"):
        await puzzles.of_difficulty(services, earlier, Difficulty.GENTLE)
    with pytest.raises(Refusal, match="deleted your data"):
        await account.settings(services, earlier, autoplay=False)
    assert not await is_stored(services)
    await play.ranked(services, asking(services))
    assert await is_stored(services)


async def test_the_mark_of_a_deletion_is_forgotten_after_an_hour(services):
    earlier = asking(services)
    await account.delete(services, asking(services))
    services.calendar.now.advance(minutes=61)
    await account.forget_old_marks(services)
    await play.ranked(services, earlier)
    assert await is_stored(services)
