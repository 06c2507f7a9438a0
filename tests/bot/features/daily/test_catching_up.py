"""`/puzzle day`, `/daily day`, and yesterday's answer."""

from datetime import date

import pytest

from bot.features.daily import service as daily
from bot.games.users import User
from bot.kinds import Kind
from solitaire import graded
from solitaire.solver import Difficulty
from tests.support.habit import begin_day, get_stuck, solve
from tests.support.puzzles import hard_puzzle
from tests.support.winning import WON_DEAL

both_commands = pytest.mark.parametrize("command", ["puzzle", "daily"])


@pytest.fixture(autouse=True)
async def earlier_days(room):
    """It is 10 March. Tomorrow's cards are stored too, as they are on a running bot."""
    for day in ("02-03", "03-02", "03-09", "03-11", "03-10"):
        await begin_day(room, day)


async def suggested(player, command, typed):
    choices = await player.actor.autocomplete(player.channel, command, "day", typed)
    return [choice["value"] for choice in choices]


@both_commands
async def test_a_closed_days_cards_open_as_practice_and_are_resumed(room, ann, command):
    room.services.workers.close()
    await ann.slash(command)  # A newcomer's first table has advice in place of the day.
    for typed in ("yesterday", "March 9th", "9/3"):
        assert "From 9 Mar" in (await ann.slash(command, day=typed)).text
    game, _todays = await ann.games()
    cards = {"daily": WON_DEAL, "puzzle": hard_puzzle().chosen.number}
    assert (game.deal, game.late_for) == (cards[command], date(2026, 3, 9))
    assert game.kind == {"daily": "practice", "puzzle": "practice-puzzle"}[command]


@both_commands
async def test_a_date_that_could_mean_two_days_asks_which(ann, command):
    question = await ann.slash(command, day="2/3")
    assert list(question.buttons) == ["2 Mar 2026", "3 Feb 2026"]
    assert await ann.games() == []
    await question.tap("3 Feb 2026")
    assert [game.late_for for game in await ann.games()] == [date(2026, 2, 3)]


@both_commands
async def test_todays_date_opens_the_attempt_that_counts_and_no_practice_copy(ann, command):
    for typed in ("today", "10 Mar"):
        assert "10 Mar ·" in (await ann.slash(command, day=typed)).picture
    await ann.tap_id(f"{command}-of:{date(2026, 3, 10).toordinal()}")
    assert [game.kind for game in await ann.games()] == [command]


async def test_catching_up_leads_to_todays_puzzle_until_that_is_finished(ann):
    async def next_step():
        table = await ann.slash("puzzle", day="yesterday")
        return next(iter((await table.type(hard_puzzle().solution)).buttons))

    assert await next_step() == "Today's puzzle"
    await solve(ann)
    assert await next_step() == "Another puzzle"


@both_commands
async def test_a_day_that_cannot_be_practised_is_refused_with_the_reason(room, ann, command):
    reasons = {
        "11 Mar": "11 Mar 2026 is yet to come",
        "1 Jan": "1 Jan 2026 is from before",
        "31 Dec": "31 Dec 2025 is from before",
        "5 Mar": "wasn't running on 5 Mar 2026",
        "@everyone": "can't find that day",
    }
    for typed, reason in reasons.items():
        assert reason in (await ann.slash(command, day=typed)).text
    for ordinal in (date(2026, 3, 11).toordinal(), -1, 10**30):
        assert not (await ann.tap_id(f"{command}-of:{ordinal}")).message.attachments
    room.clock.set("2026-03-11T00:50Z")
    refused = await ann.slash(command, day="yesterday")
    assert "10 Mar 2026 is still open for those who began it. Try again in 10 min" in refused.text
    assert await ann.games() == []
    room.clock.set("2026-03-11T01:00Z")
    await ann.slash(command, day="yesterday")
    assert len(await ann.games()) == 1


async def test_a_day_cannot_be_combined_with_a_number_or_a_difficulty(ann):
    for other in ({"number": "1"}, {"difficulty": "easy"}):
        assert "Choose either" in (await ann.slash("puzzle", day="yesterday", **other)).text


@both_commands
async def test_only_closed_days_are_suggested(ann, command):
    assert await suggested(ann, command, "") == ["2026-03-09", "2026-03-02", "2026-02-03"]
    assert await suggested(ann, command, "yes") == ["2026-03-09"]
    assert await suggested(ann, command, "fe") == ["2026-02-03"]
    assert await suggested(ann, command, "2/3") == ["2026-03-02", "2026-02-03"]
    assert await suggested(ann, command, "10 mar") == []


async def test_yesterdays_answer_is_for_those_who_tried_and_did_not_solve_it(room, ann, bob):
    async def offered(player):
        return (await daily.attempt(room.services, User(player.id, "P"), Kind.PUZZLE)).answer_day

    looker = room.player("Cy")
    await get_stuck(ann)
    await solve(bob)
    await looker.slash("puzzle")
    room.clock.set("2026-03-11T00:59Z")
    assert await offered(ann) is None
    room.clock.set("2026-03-11T01:00Z")
    everyone = (ann, bob, looker, room.player("Di"))
    assert [await offered(it) for it in everyone] == [date(2026, 3, 10), None, None, None]
    await (await ann.slash("puzzle", day="yesterday")).type(hard_puzzle().solution)
    assert await offered(ann) is None


async def test_todays_games_and_a_listed_puzzle_need_no_search(room, ann):
    room.services.workers.close()
    number, par = next(iter(graded.puzzles(Difficulty.HARD).items()))
    await ann.slash("daily")
    await ann.slash("puzzle")
    await ann.slash("puzzle", number=str(number))
    listed, *todays = await ann.games()
    assert (listed.deal, listed.par, listed.difficulty) == (number, par, "hard")
    assert [game.kind for game in todays] == ["puzzle", "daily"]


@pytest.mark.parametrize("command", ["daily", "puzzle"])
async def test_yesterday_brings_back_the_players_own_attempt_while_it_is_open(room, ann, command):
    await room.set_puzzle()
    begun = await ann.slash(command)
    room.clock.set("2026-03-11T00:50Z")
    assert (await ann.slash(command, day="yesterday")).controls == begun.controls
    assert len(await ann.games()) == 1
