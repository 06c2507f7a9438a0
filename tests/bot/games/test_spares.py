"""The one stock of secret cards, and the wait for a search when it has none."""

import asyncio
from itertools import count

import pytest

from bot.features.challenges import service as challenges
from bot.games.spares import KEPT, LATELY, LEFT_FOR_OTHERS, SORTS
from bot.games.users import User
from bot.kinds import Kind
from bot.store import spares
from bot.store.records.games import Cards, Sort, Spare
from solitaire.solver import Difficulty
from tests.support.challenges import fill_spares, make_challenge, post
from tests.support.puzzles import hard_puzzle

EASY_DEAL = 73_519_462_801_937_465_003
EASY_DEALS = Sort(Cards.DEAL, Difficulty.EASY)


class Searches:
    """Stands in for the worker that players wait for. Each search ends when the test lets it."""

    def __init__(self):
        self.begun, self._may_end, self._numbers = asyncio.Queue(), asyncio.Semaphore(0), count(1)

    async def __call__(self, _job):
        self.begun.put_nowait(None)
        await self._may_end.acquire()
        return next(self._numbers)

    def let_end(self, searches):
        for _ in range(searches):
            self._may_end.release()


@pytest.fixture
def searches(room, monkeypatch):
    monkeypatch.setattr(room.services.workers.long, "run", held := Searches())
    return held


def draw_only(monkeypatch, number):
    """Among random numbers, a real search would take seconds."""
    monkeypatch.setattr("secrets.randbelow", lambda _: number - 1)


async def kept(room):
    async with room.services.database.reading() as db:
        return await spares.count(db)


async def deal(room, player_id, kind=Kind.RANKED):
    """Take an easy deal as the start of a game does, and say whether that meant a wait."""
    services, waits = room.services, []

    async def start():
        async with services.database.writing() as db:
            return await services.spares.take(db, player_id, kind, Difficulty.EASY)

    spare = await services.spares.wait_for(start, lambda: waits.append(True))
    return spare.number, bool(waits)


@pytest.mark.parametrize("game", ["puzzle", "deal"])
async def test_the_first_to_accept_takes_a_spare_and_the_next_gets_the_same(room, ann, bob, game):
    await fill_spares(room.services.database, 2)
    room.services.workers.close()  # Any search would now be refused.
    card, before = await post(ann, game=game), await kept(room)
    result = await card.seen_by(bob).press("Accept")
    assert not result.followups
    await card.tap(ann, "Accept")
    (anns,), (bobs,) = await ann.games(), await bob.games()
    assert before - await kept(room) == {(game, Difficulty.EASY): 1}
    assert (anns.deal, anns.par) == (bobs.deal, bobs.par)
    assert str(anns.deal) not in room.sent()


async def test_with_no_spare_one_tap_on_accept_waits_for_a_search(room, ann, monkeypatch):
    chosen = hard_puzzle().chosen
    draw_only(monkeypatch, chosen.number)
    card = await post(ann, difficulty="hard")
    table = await card.tap(ann, "Accept")
    assert (table.private, "Give up" in table.controls) == (True, True)
    assert [(it.deal, it.par) for it in await ann.games()] == [(chosen.number, chosen.par)]
    assert ("Accept" in card.buttons, await kept(room)) == (True, {})


async def test_friends_who_accept_together_wait_for_one_search(room, searches):
    services, users = room.services, [User(number, "Player") for number in range(1, 5)]
    made = await make_challenge(services, users[0], Kind.CHALLENGE, None)
    searches.let_end(len(users))
    tables = await asyncio.gather(
        *(
            services.spares.wait_for(lambda it=it: challenges.accept(services, it, made), list)
            for it in users
        )
    )
    assert (len({it.layout for it in tables}), searches.begun.qsize()) == (1, 1)


async def test_a_crowd_is_all_served_with_different_cards_and_holds_up_no_challenge(room, searches):
    await fill_spares(room.services.database, 3, [EASY_DEALS])
    crowd = asyncio.gather(*(deal(room, player_id) for player_id in range(1, 21)))
    await searches.begun.get()
    challenge = asyncio.create_task(deal(room, 99, Kind.CHALLENGE))
    await searches.begun.get()  # Its own, while the crowd still waits for its first.
    searches.let_end(18)
    served = [await challenge, *await crowd]
    assert len({number for number, _ in served}) == 21


async def test_one_player_cannot_use_up_the_stock_for_the_rest(room, searches):
    await fill_spares(room.services.database, KEPT, [EASY_DEALS])
    searches.let_end(3)
    waited = [(await deal(room, 1))[1] for _ in range(KEPT - LEFT_FOR_OTHERS + 3)]
    assert waited == [False] * (KEPT - LEFT_FOR_OTHERS) + [True] * 3
    assert await kept(room) == {EASY_DEALS: LEFT_FOR_OTHERS}
    assert not (await deal(room, 2))[1]
    room.clock.now += LATELY
    assert not (await deal(room, 1))[1]


async def test_a_refill_finds_only_what_is_lacking(room, monkeypatch):
    database = room.services.database
    await fill_spares(database, KEPT, [it for it in SORTS if it != EASY_DEALS])
    async with database.writing() as db:
        for number in range(1, KEPT):
            await spares.add(db, EASY_DEALS, Spare(number))
    draw_only(monkeypatch, EASY_DEAL)
    await room.services.spares.refill()
    room.services.workers.close()
    await room.services.spares.refill()
    assert await kept(room) == dict.fromkeys(SORTS, KEPT)
