"""The daily challenge, with a controlled clock."""

from datetime import date

import pytest

from bot.clock import DAY
from bot.features.daily import choosing
from bot.kinds import Kind
from solitaire.deals import deal
from solitaire.solver import Verdict, play_fair
from tests.support.room import open_room
from tests.support.winning import WON_DEAL

SEED = "a seed that two hosts have agreed on"


async def test_two_players_get_the_same_deal_and_one_attempt_each(ann, bob):
    first, second = await ann.slash("daily"), await bob.slash("daily")
    assert first.file == second.file
    assert first.private
    await (await first.tap("Draw")).give_up()
    result = await ann.slash("daily")
    assert "You gave up" in result.text
    assert "Place **1** of 1 here." in result.text
    assert "Draw" not in result.buttons
    assert len(await ann.games()) == 1
    assert "63 in stock" in (await bob.slash("daily")).picture


async def test_an_attempt_crosses_midnight_and_counts_for_the_day_it_began(room, ann):
    await ann.score(1)
    await room.new_day("2026-03-11T00:30Z", 1)
    offer = await ann.slash("daily")
    assert list(offer.buttons) == ["Finish 10 Mar", "Play 11 Mar"]
    new = await offer.tap("Play 11 Mar")
    assert ("Game 11 Mar" in new.picture, "can be won, with planning" in new.text) == (True, True)
    await offer.tap("Finish 10 Mar")
    assert "1,000 points" in (await ann.move("d d w-8 d d w-f")).picture
    yesterday = await ann.slash("leaderboard", board="daily", period="yesterday")
    assert "Ann · **1,000 points** by move 22" in yesterday.text
    assert "Nobody is on this board" in (await ann.slash("leaderboard", board="daily")).text


@pytest.mark.parametrize(
    ("zone", "start", "closes"),
    [
        ("UTC", "2026-03-10T23:50Z", "2026-03-11T01:00Z"),
        ("America/New_York", "2026-03-08T05:10Z", "2026-03-09T05:00Z"),  # A day of 23 hours.
        ("Europe/London", "2026-10-24T23:10Z", "2026-10-26T01:00Z"),  # A day of 25 hours.
        ("Europe/London", "2026-03-28T23:50Z", "2026-03-29T01:00Z"),  # 01:00 never comes.
        ("America/Havana", "2026-03-08T04:50Z", "2026-03-08T06:00Z"),  # Midnight never comes.
        ("America/Havana", "2026-11-01T03:50Z", "2026-11-01T05:00Z"),  # Midnight comes twice.
    ],
)
async def test_a_daily_closes_an_hour_after_its_day_in_the_hosts_zone(
    migrated_url, zone, start, closes
):
    async with open_room(migrated_url, start, timezone=zone) as room:
        await room.set_daily()
        table = await room.player("Ann").slash("daily")
        room.clock.set(closes)
        assert f"<t:{int(room.clock.now.timestamp())}:R>" in table.text
        room.clock.advance(seconds=-1)
        table = await table.tap("Draw")
        assert "62 in stock" in table.picture
        room.clock.set(closes)
        table = await table.tap("Draw")
        assert "62 in stock" in table.picture
        assert "It has closed" in table.text


async def test_a_move_that_reaches_the_database_after_closing_is_not_played(room, ann, monkeypatch):
    table = await ann.slash("daily")
    writing = room.services.database.writing

    def late():
        room.clock.set("2026-03-11T01:00Z")
        return writing()

    monkeypatch.setattr(room.services.database, "writing", late)
    assert "It has closed" in (await table.tap("Draw")).text
    assert (await ann.position()).layout.stock == 63


async def test_a_line_typed_after_closing_is_not_played_in_some_other_game(room, ann):
    await ann.slash("play")
    await ann.slash("daily")
    room.clock.set("2026-03-11T01:00Z")
    answer = await ann.move("d")
    assert "Not played" in answer.text
    assert not any(game.history.acted for game in await ann.games())


async def test_a_closed_attempt_continues_as_practice_without_scoring(room, ann):
    table = await ann.score(1)
    room.clock.set("2026-03-11T02:00Z")
    copy = await (await table.tap("Draw")).tap("Continue as practice")
    assert "Practice · 500 points" in copy.picture
    assert "1,000 points" in (await ann.move("d d w-8 d d w-f")).picture
    assert "Ann · **500 points**" in (await ann.slash("leaderboard", board="points")).text


@pytest.mark.slow
async def test_dailies_are_chosen_ahead_can_be_won_and_follow_from_the_seed(tmp_path):
    today = date(2026, 3, 10)
    async with open_room(f"sqlite:///{tmp_path}/one.db", daily_seed=SEED) as room:
        await choosing.prepare(room.services)
        chosen = [
            (await choosing.game_of(room.services, Kind.DAILY, day)).number
            for day in (today, today + DAY)
        ]
    assert chosen[0] != chosen[1]
    assert play_fair(deal(chosen[0])).verdict is Verdict.WON
    async with open_room(f"sqlite:///{tmp_path}/two.db", daily_seed=SEED) as room:
        ann = room.player("Ann")
        await ann.slash("daily")
        assert await ann.position() == deal(chosen[0]).after_all(
            (await ann.games())[0].history.moves
        )


async def test_a_stored_daily_never_changes(migrated_url):
    async with open_room(migrated_url) as room:
        await room.set_daily()
    async with open_room(migrated_url, daily_seed=SEED) as room:
        await room.set_daily(1)
        assert (
            await choosing.game_of(room.services, Kind.DAILY, date(2026, 3, 10))
        ).number == WON_DEAL


def test_a_seed_and_a_date_give_the_same_candidates_in_every_release():
    assert choosing.deal_candidates(SEED, date(2026, 3, 10))[:2] == [
        12600268483114148063,
        28100962712834734826,
    ]


async def test_finishing_yesterdays_attempt_offers_todays(room, ann):
    table = await ann.slash("daily")
    await room.new_day("2026-03-11T00:20Z")
    ended = await table.give_up()
    assert "New daily" not in ended.text
    assert "Game 11 Mar" in (await ended.tap("Today's game")).picture
