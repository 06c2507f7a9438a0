"""Players of one challenge who act at the same instant, as they can from two processes."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.features.account import service as account
from bot.features.challenges import cards as challenges_cards
from bot.features.challenges import matches
from bot.features.challenges import queries as challenges_queries
from bot.features.challenges import service as challenges
from bot.games import playing
from bot.games.users import User
from bot.kinds import Kind
from bot.languages import ENGLISH
from solitaire.errors import Refusal
from tests.support.challenges import make_challenge
from tests.support.room import Clock, settings_for
from tests.support.winning import WON_DEAL

ROUNDS = 8
ANN, BOB = User(1, "Ann", channel_id=1), User(2, "Bob", channel_id=1)


@pytest.fixture
async def services(migrated_url):
    async with build(settings_for(migrated_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        yield app.services


async def new_challenge(services):
    challenge_id = await make_challenge(services, ANN, Kind.CHALLENGE, BOB.id)
    async with services.database.writing() as db:
        await challenges_queries.change(db, challenge_id, number=WON_DEAL)
    return challenge_id


async def under_way(services):
    """A challenge's id, and both players' games in it."""
    challenge_id = await new_challenge(services)
    tables = await asyncio.gather(
        *(challenges.accept(services, it, challenge_id) for it in (ANN, BOB))
    )
    return challenge_id, *(table.ref for table in tables)


async def test_two_who_finish_together_close_it_and_make_one_rematch(services):
    for _ in range(ROUNDS):
        challenge_id, anns, bobs = await under_way(services)
        await asyncio.gather(
            playing.give_up(services, ANN, anns), playing.give_up(services, BOB, bobs)
        )
        assert (await challenges_cards.card(services, challenge_id)).closed
        for player, ref in [(ANN, anns), (BOB, bobs)]:
            assert (await playing.look(services, player, ref.game_id)).deal == WON_DEAL
        asked = (matches.rematch(services, it, challenge_id, ENGLISH) for it in (ANN, BOB, ANN))
        rematches = await asyncio.gather(*asked)
        assert len({it.id for it in rematches}) == sum(it.new for it in rematches) == 1


async def test_one_who_finishes_as_the_other_deletes_their_data_closes_it(services):
    for _ in range(ROUNDS):
        challenge_id, anns, _ = await under_way(services)
        await asyncio.gather(playing.give_up(services, ANN, anns), account.delete(services, BOB))
        assert (await challenges_cards.card(services, challenge_id)).closed


async def test_of_a_cancel_and_an_accept_at_once_only_one_goes_through(services):
    for _ in range(ROUNDS):
        made = await new_challenge(services)
        answers = await asyncio.gather(
            matches.cancel(services, ANN, made),
            challenges.accept(services, BOB, made),
            return_exceptions=True,
        )
        assert sum(isinstance(it, Refusal) for it in answers) == 1
        card = await challenges_cards.card(services, made)
        assert card.closed != bool(card.standings)
