"""The secret cards that are kept ready for challenges."""

import asyncio

import pytest

from bot.errors import Busy
from bot.features.challenges import service as challenges
from bot.features.challenges.refills import WANTED, ensure_spare, refill
from bot.games.users import User
from bot.kinds import Kind
from bot.store import spares
from bot.store.records.challenges import Spare
from solitaire.solver import Difficulty
from tests.support.challenges import add_spare, fill_spares, post
from tests.support.puzzles import hard_puzzle

EASY_DEAL = 73_519_462_801_937_465_003


async def kept(room):
    async with room.services.database.reading() as db:
        return await spares.count(db)


@pytest.mark.parametrize("game", ["puzzle", "deal"])
async def test_the_first_to_accept_takes_a_spare_and_the_next_gets_the_same(room, ann, bob, game):
    await fill_spares(room.services.database)
    room.services.workers.close()  # Any search would now be refused.
    card, before = await post(ann, game=game), await kept(room)
    result = await card.seen_by(bob).press("Accept")
    assert not result.followups
    await card.tap(ann, "Accept")
    (anns,), (bobs,) = await ann.games(), await bob.games()
    assert before - await kept(room) == {(anns.kind, Difficulty.EASY): 1}
    assert (anns.deal, anns.par) == (bobs.deal, bobs.par)
    assert str(anns.deal) not in room.sent()


async def test_with_no_spare_left_accept_says_so_and_works_once_there_is_one(room, ann):
    await add_spare(room.services.database, difficulty=Difficulty.HARD)
    card = await post(ann)
    assert "again in a minute" in (await card.tap(ann, "Accept")).text
    assert await ann.games() == []
    await add_spare(room.services.database, Kind.CHALLENGE)
    assert "again in a minute" in (await card.tap(ann, "Accept")).text
    async with room.services.database.writing() as db:
        await spares.add(db, Kind.CHALLENGE_PUZZLE, Difficulty.EASY, Spare(5, 17))
    await card.tap(ann, "Accept")
    assert [(it.deal, it.par) for it in await ann.games()] == [(5, 17)]


async def test_challenges_accepted_at_once_never_share_cards(room):
    services, users = room.services, [User(number, "Player") for number in range(1, 9)]
    async with services.database.writing() as db:
        for number in range(1, 7):
            await spares.add(db, Kind.CHALLENGE, Difficulty.EASY, Spare(number))
    made = {it: await challenges.make(services, it, Kind.CHALLENGE, None) for it in users}
    accepting = (challenges.accept(services, *it) for it in made.items())
    answers = await asyncio.gather(*accepting, return_exceptions=True)
    tables = [it for it in answers if not isinstance(it, Busy)]
    assert len(tables) == len({it.layout for it in tables}) == 6


async def test_a_refill_finds_only_what_is_lacking(room, monkeypatch):
    chosen = hard_puzzle().chosen
    sorts = {
        (Kind.CHALLENGE, Difficulty.EASY): Spare(EASY_DEAL),
        (Kind.CHALLENGE_PUZZLE, Difficulty.HARD): Spare(chosen.number, chosen.par),
    }
    for sort, spare in sorts.items():
        for other in WANTED:
            monkeypatch.setitem(WANTED, other, int(other == sort))
        # Among random numbers, the search would take seconds.
        monkeypatch.setattr("secrets.randbelow", lambda _, first=spare.number: first - 1)
        await refill(room.services)
    room.services.workers.close()
    await refill(room.services)
    assert await kept(room) == dict.fromkeys(sorts, 1)
    async with room.services.database.writing() as db:
        assert {sort: await spares.take(db, *sort) for sort in sorts} == sorts


async def test_ensuring_a_spare_finds_one_and_never_a_second(room, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: EASY_DEAL - 1)
    sort = (Kind.CHALLENGE, Difficulty.EASY)
    await ensure_spare(room.services.database, *sort)
    monkeypatch.delattr("secrets.randbelow")  # Another search would now fail.
    await ensure_spare(room.services.database, *sort)
    assert await kept(room) == {sort: 1}
