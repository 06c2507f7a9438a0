"""`/play difficulty`: ranked games on deals that can be won."""

import json

import pytest

from bot.features.stats.service import stats
from bot.games.users import User
from bot.kinds import Kind
from solitaire.moves import write_moves
from solitaire.solver import Difficulty
from tests.support.challenges import add_spare, fill_spares
from tests.support.winning import WINNING_MOVES

WINNABLE, ODDS = "Play a winnable deal", "Most random deals"


@pytest.fixture
async def _stocked(room):
    await fill_spares(room.services.database, 15)


async def playing(player):
    game, *_ = await player.games()
    assert (game.kind, game.outcome) == (Kind.RANKED, None)
    return game.difficulty


@pytest.mark.usefixtures("_stocked")
async def test_it_is_random_at_first_and_then_the_last_asked_for(ann, bob):
    for asked, dealt in [
        (None, None),
        ("hard", "hard"),
        (None, "hard"),
        ("random", None),
        (None, None),
    ]:
        table = await ann.slash("play", **{"difficulty": asked} if asked else {})
        assert await playing(ann) == dealt
        await table.give_up()
    await ann.slash("play", difficulty="easy")
    await bob.slash("play")
    assert await playing(bob) is None


@pytest.mark.usefixtures("_stocked")
async def test_play_again_keeps_the_difficulty_of_its_table(ann):
    ended = {
        it: await (await ann.slash("play", difficulty=it)).give_up() for it in ("gentle", "random")
    }
    for difficulty, dealt in [("gentle", "gentle"), ("random", None)]:
        table = await ended[difficulty].tap("Play again")
        assert await playing(ann) == dealt
        await table.give_up()


@pytest.mark.usefixtures("_stocked")
async def test_asking_for_another_brings_the_unfinished_game_back_and_waits_its_turn(ann):
    await (await ann.slash("play", difficulty="hard")).tap("Draw")
    assert "⚠" not in (await ann.slash("play", difficulty="hard")).text
    back = await ann.slash("play", difficulty="gentle")
    assert "Finish or give up this ranked game" in back.text
    assert await playing(ann) == "hard"
    assert "⚠" not in (await ann.slash("play")).text
    await (await back.give_up()).tap("Ranked game")
    assert await playing(ann) == "gentle"


@pytest.mark.usefixtures("_stocked")
async def test_a_graded_deal_is_secret_until_it_is_over(room, ann):
    table = await (await ann.slash("play", difficulty="gentle", public=True)).tap("Draw")
    (game,) = await ann.games()

    async def export():
        return (await (await ann.slash("settings")).tap("Export my data")).file.decode()

    await (await ann.slash("stats")).tap("History")
    assert str(game.deal) not in await export() + room.sent()
    await table.give_up()
    exported = json.loads(await export())
    assert exported["settings"]["level"] == "gentle"
    assert [(it["deal"], it["difficulty"]) for it in exported["games"]] == [
        (str(game.deal), "gentle")
    ]


async def test_a_graded_win_earns_points_and_a_win_but_never_form(room, ann):
    async def figures():
        found = await stats(room.services, User(ann.id, "Ann"), ann.id)
        return found.points, found.form

    await add_spare(room.services.database, Kind.RANKED, Difficulty.EASY)
    await ann.slash("settings", autoplay=False, display="text")
    table = await ann.slash("play", difficulty="easy")
    won = await table.type(write_moves(WINNING_MOVES))
    assert ("You won" in won.text, WINNABLE in won.buttons) == (True, False)
    assert await figures() == (52_000, 0)
    assert "Ann" in (await ann.slash("leaderboard", board="wins")).text
    assert "Ann" not in (await ann.slash("leaderboard", board="form")).text
    await (await (await ann.slash("play", difficulty="random")).tap("Draw")).give_up()
    assert await figures() == (52_000, 0)


@pytest.mark.usefixtures("_stocked")
async def test_a_player_on_random_deals_is_told_their_odds_once(ann):
    told = []
    for difficulty in ("easy", "random", "random"):
        table = await ann.slash("play", difficulty=difficulty)
        told += [ODDS in table.text, ODDS in (await ann.slash("play")).text]
        await table.give_up()
    assert told == [False, False, True, False, False, False]


@pytest.mark.usefixtures("_stocked")
async def test_a_newcomer_is_told_the_rules_first_and_the_odds_next_time(ann):
    first = await ann.slash("play")
    assert ("There is no undo" in first.text, ODDS in first.text) == (True, False)
    assert ODDS in (await (await first.give_up()).tap("Play again")).text


@pytest.mark.usefixtures("_stocked")
async def test_a_shared_result_says_that_its_deal_was_graded(ann):
    for difficulty, title in [("gentle", "Ranked · Gentle**"), ("random", "Ranked**")]:
        table = await (await ann.slash("play", difficulty=difficulty)).tap("Draw")
        assert title in (await (await table.give_up()).tap("Share")).text


@pytest.mark.usefixtures("_stocked")
async def test_losing_a_random_deal_offers_one_that_can_be_won(ann):
    lost = await (await (await ann.slash("play")).tap("Draw")).give_up()
    assert len(lost.buttons) <= 4
    table = await lost.tap(WINNABLE)
    assert await playing(ann) == "gentle"
    assert WINNABLE not in (await (await table.tap("Draw")).give_up()).buttons


@pytest.mark.usefixtures("_stocked")
async def test_help_leads_to_three_things_and_the_rest_is_one_step_further(ann):
    first = await ann.slash("help")
    assert list(first.buttons) == ["Learn", "Today's puzzle", WINNABLE]
    await first.tap(WINNABLE)
    assert await playing(ann) == "gentle"
    assert "Send every card up" in (await first.tap("Rules")).text


async def test_with_no_spare_play_waits_for_a_search(ann, monkeypatch):
    gentle_deal = 1916  # Among random numbers, the search would take seconds.
    monkeypatch.setattr("secrets.randbelow", lambda _: gentle_deal - 1)
    assert "Draw" in (await ann.slash("play", difficulty="gentle")).buttons
    assert [it.deal for it in await ann.games()] == [gentle_deal]
