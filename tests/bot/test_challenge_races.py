"""Players of one challenge who act at the same instant, as they can from two processes."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.kinds import Kind
from bot.play import accounts, challenge_cards, challenges, turns
from bot.play.visitors import Visitor
from bot.store import challenges as stored
from tests.room import Clock, settings_for
from tests.winning import WON_DEAL

ROUNDS = 8
ANN, BOB = Visitor(1, "Ann", channel_id=1), Visitor(2, "Bob", channel_id=1)


@pytest.fixture
async def house(database_url):
    async with build(settings_for(database_url), Clock(datetime(2026, 3, 10, tzinfo=UTC))) as app:
        yield app.house


async def under_way(house):
    """A challenge's id, and both players' turns in it."""
    challenge_id = await challenges.make(house, ANN, Kind.CHALLENGE, BOB.id)
    async with house.database.writing() as db:
        await stored.settle_number(db, challenge_id, WON_DEAL, None)
    tables = await asyncio.gather(
        *(challenges.accept(house, it, challenge_id) for it in (ANN, BOB))
    )
    return challenge_id, *(table.turn for table in tables)


async def claim(house):
    (due,) = await challenge_cards.due(house, [], 10)
    return await challenge_cards.claim(house, due)


async def test_two_who_finish_together_close_it_and_make_one_rematch(house):
    for _ in range(ROUNDS):
        challenge_id, anns, bobs = await under_way(house)
        await asyncio.gather(turns.give_up(house, ANN, anns), turns.give_up(house, BOB, bobs))
        assert (await challenge_cards.card(house, challenge_id)).closed
        for player, turn in [(ANN, anns), (BOB, bobs)]:
            assert (await turns.look(house, player, turn.game_id)).deal == WON_DEAL
        asked = (challenges.rematch(house, it, challenge_id) for it in (ANN, BOB, ANN))
        rematches = await asyncio.gather(*asked)
        assert len({it.id for it in rematches}) == sum(it.new for it in rematches) == 1


async def test_one_who_finishes_as_the_other_deletes_their_data_closes_it(house):
    for _ in range(ROUNDS):
        challenge_id, anns, _ = await under_way(house)
        await asyncio.gather(turns.give_up(house, ANN, anns), accounts.delete(house, BOB))
        assert (await challenge_cards.card(house, challenge_id)).closed


async def test_a_finish_during_an_edit_leaves_the_card_due_for_one_process(house):
    challenge_id = await challenges.make(house, ANN, Kind.CHALLENGE, BOB.id)
    await challenge_cards.note_posted(house, challenge_id, editable_id=5)
    async with house.database.writing() as db:
        await stored.settle_number(db, challenge_id, WON_DEAL, None)
    table = await challenges.accept(house, ANN, challenge_id)
    redraw = await claim(house)
    drawn = await challenge_cards.card(house, challenge_id)
    await turns.give_up(house, ANN, table.turn)
    await challenge_cards.note_redrawn(house, redraw, drawn)
    (due,) = await challenge_cards.due(house, [], 10)
    claims = await asyncio.gather(*(challenge_cards.claim(house, due) for _ in "ab"))
    assert claims.count(None) == 1


async def test_an_edit_that_another_process_overtook_leaves_the_card_due(house):
    challenge_id, *_ = await under_way(house)
    await challenge_cards.note_posted(house, challenge_id, editable_id=5)
    await challenge_cards.outdate(house, challenge_id)
    slow, with_bob = await claim(house), await challenge_cards.card(house, challenge_id)
    await accounts.delete(house, BOB)
    quick, without = await claim(house), await challenge_cards.card(house, challenge_id)
    await challenge_cards.note_redrawn(house, quick, without)
    assert await challenge_cards.due(house, [], 10) == []
    await challenge_cards.note_redrawn(house, slow, with_bob)
    assert await claim(house)
