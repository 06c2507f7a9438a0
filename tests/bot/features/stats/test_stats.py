"""`/stats` and `History`."""

import re

from bot.chat.message import discord_length
from bot.features.stats import service as stats
from bot.games import new_games, playing
from bot.games.users import User
from bot.kinds import Kind
from solitaire.history import History
from solitaire.moves import DRAW
from tests.support.room import open_room
from tests.support.winning import WINNING_LINE, WON_DEAL


async def history(player):
    return await (await player.slash("stats")).tap("History")


async def chart_of(player):
    return await (await player.slash("stats")).tap("Chart")


def entries(screen):
    """Each game's two lines as one, without its bold type and its time."""
    text = re.sub(r"\n-# <t:\d+:f>", "", screen.message.content.replace("*", ""))
    return text.splitlines()[1:]


async def test_stats_have_a_chart_and_only_ones_own_have_a_history(ann, bob):
    await ann.score(3)
    own, others = await ann.slash("stats"), await bob.slash("stats", player=ann.actor)
    for screen in (own, others):
        assert "Games: **1** · Wins: **0**" in screen.message.content
    assert ("History" in own.buttons, "History" in others.buttons) == (True, False)
    calendar, chart = own.file, await own.tap("Chart")
    assert calendar != chart.file
    assert "Points: **1,500**" in chart.text
    assert (await chart.tap("Calendar")).file == calendar
    assert "Chart" not in (await bob.slash("stats")).buttons


async def test_the_win_rate_is_over_finished_games_and_a_closed_daily_is_one(room, ann):
    await ann.slash("settings", autoplay=False)
    await (await ann.slash("play")).tap("Draw")
    assert "Games: **1** · Wins: **0**\n" in (await chart_of(ann)).text
    await (await ann.slash("daily")).type(WINNING_LINE)
    await room.new_day("2026-03-11T12:00Z")
    opened = await ann.slash("daily")
    assert "Games: **2** · Wins: **1** (100% of 1 finished)" in (await chart_of(ann)).text
    await opened.tap("Draw")
    assert "Games: **3** · Wins: **1** (100% of 1 finished)" in (await chart_of(ann)).text
    room.clock.advance(days=1)
    assert "Games: **3** · Wins: **1** (50% of 2 finished)" in (await chart_of(ann)).text


async def test_a_past_days_streak_is_as_it_stood_then(room, ann):
    for day in range(10, 16):
        await room.new_day(f"2026-03-{day}T12:00Z")
        if day not in (13, 14):
            await (await ann.slash("daily")).tap("Draw")
    user = User(ann.id, "Ann")
    games = sorted(await ann.games(), key=lambda it: it.day)
    assert [await stats.streak_after(room.services, user, it.id) for it in games] == [1, 2, 3, 1]


async def test_history_lists_unfinished_games_first_and_opens_any(room, ann):
    await (await ann.slash("play")).tap("Draw")
    for _ in range(10):
        room.clock.advance(days=1)
        await (await (await ann.slash("practice")).tap("Draw")).give_up()
    await ann.slash("practice")
    listed = await history(ann)
    assert ["Unfinished" in it for it in entries(listed)] == [True] * 2 + [False] * 8
    await listed.tap("2. Ranked 10 Mar 2026, 12:00 UTC")
    assert "61 in stock" in (await ann.move("d")).picture
    past = await (await listed.tap("Older")).tap("11. Practice 11 Mar 2026, 12:00 UTC")
    assert {"Review", "Share"} <= set(past.buttons)


async def test_history_gives_each_games_time_its_open_number_and_its_source(migrated_url):
    async with open_room(migrated_url, "2025-12-31T14:30Z", timezone="Asia/Tokyo") as room:
        await room.set_daily()
        ann = room.player("Ann")
        await ann.score(1)
        assert entries(await history(ann)) == [
            "`1` Game 31 Dec · ▶️ Unfinished · 500 points · 16 moves"
        ]
        room.clock.set("2026-01-02T00:05Z")
        await (await (await ann.slash("table")).tap("Continue as practice")).tap("Draw")
        listed = await history(ann)
        assert entries(listed) == [
            "`1` Practice · ▶️ Unfinished · 500 points · 17 moves"
            f" · Deal {WON_DEAL} · from Game 31 Dec 2025",
            f"`2` Game 31 Dec · Closed · 500 points · 16 moves · Deal {WON_DEAL}",
        ]
        assert list(listed.options) == [
            "1. Practice 2 Jan 2026, 09:05 JST",
            "2. Game 31 Dec 2025, 23:30 JST",
        ]
        began = (await ann.games())[0].started_at
        assert f"<t:{int(began.timestamp())}:f>" in listed.text


async def test_unplayed_practice_copies_come_after_real_games(room, ann):
    await ann.score(1)
    room.clock.advance(days=1)
    closed = await ann.slash("table")
    (daily,) = await ann.games()
    await (await closed.tap("Continue as practice")).give_up()
    for _ in range(5):
        await ann.tap_id(f"deal:{WON_DEAL}")
        await ann.tap_id(f"practise:{daily.id}:{daily.revision}:9")
    listed = await history(ann)
    assert entries(listed)[0].startswith("`1` Game 10 Mar")
    assert "Page 1 of 2" in listed.text


async def test_history_lists_puzzles_and_challenges_without_secrets_and_no_lesson(room, ann):
    for kind in (Kind.LESSON, Kind.CHALLENGE, Kind.CHALLENGE_PUZZLE, Kind.PRACTICE_PUZZLE):
        await new_games.start(room.services, User(ann.id, "Ann"), kind, 1)
    assert entries(await history(ann)) == [
        "`1` Puzzle challenge · ▶️ Unfinished",
        "`2` Challenge · ▶️ Unfinished · not played",
        "`3` Practice puzzle · ▶️ Unfinished · Puzzle 1",
    ]


async def test_history_leaves_out_a_long_number(ann):
    await (await ann.slash("play")).give_up()
    listed = await history(ann)
    assert entries(listed) == ["`1` Ranked · Gave up · not played"]
    assert listed.rows[0][0]["options"][0]["description"] == "Gave up · not played"


async def test_the_wordiest_page_of_history_fits_with_room_to_spare(room, ann):
    user = User(ann.id, "Ann")
    source = (await new_games.start(room.services, user, Kind.CHALLENGE_PUZZLE, 1)).ref.game_id
    played = History(((), (DRAW,) * 60))
    for _ in range(11):
        table = await new_games.start(
            room.services, user, Kind.PRACTICE, 9_999_999, history=played, source_id=source
        )
        await playing.move(room.services, user, table.ref, DRAW)
    listed = await history(ann)
    assert listed.text.count("Deal 9999999 · from Puzzle challenge 10 Mar 2026") == 10
    assert discord_length(listed.text) < 1_600
    assert all(len(it["description"]) < 95 for it in listed.rows[0][0]["options"])


async def test_where_uploads_are_limited_the_pictures_are_given_in_words(room, ann):
    await (await ann.score(3)).give_up()
    room.env.inject_error("POST", "/interactions/*/callback", status=403, code=400001)
    stats = await ann.slash("stats")
    assert "Game played: 10 (3 up)." in stats.text
    room.env.inject_error("POST", "/interactions/*/callback", status=403, code=400001)
    assert "oldest first: 3." in (await stats.tap("Chart")).text
