"""A secret deal stays secret, and people's text stays text."""

import json
import re
from dataclasses import replace

import pytest

from bot.features.play import service as play
from bot.kinds import RULES, Kind
from solitaire.deals import deal
from solitaire.position import Position
from tests.support.databases import migrated_sqlite
from tests.support.room import open_room

SECRET = 73_519_462_801_937_465_128
DRAWN = 20
HOSTILE = "@everyone **x** [a](https://b.c)"


async def tour(player, command):
    """Use everything that a table offers, and return each file that was sent."""
    table = await player.slash(command)
    files = [table.file]
    await table.tap("Unseen")
    table = await table.tap("Draw")
    for line in ("kh qs", "2c", "d xyz", "d 1-1"):
        await player.move(line)
        await player.suggestions(line)
    table = await player.slash("giveup")
    await (await player.slash("stats")).tap("History")
    await player.slash("leaderboard", board="daily")
    export = await (await player.slash("settings")).tap("Export my data")
    return [*files, table.file, export.file]


async def review_tour(player, command):
    """Make some mistakes, and look at every position of the review."""
    await player.slash(command)
    review = await (await (await player.move("d" * DRAWN)).give_up()).tap("Review")
    assert "Key moment" in review.buttons
    assert {"Show me a win", "Practise this deal"}.isdisjoint(review.buttons)
    files = [review.file]
    review = await review.tap("Key moment")
    for label in ("Back", "Next"):
        while review.enabled(label):
            review = await review.tap(label)
            files.append(review.file)
    assert len(set(files)) > 3
    return files


@pytest.mark.parametrize(
    ("visit", "command", "drawn"),
    [(tour, "play", 2), (tour, "daily", 2), (review_tour, "daily", DRAWN)],
)
async def test_nothing_sent_depends_on_the_number_or_on_the_undrawn_cards(
    tmp_path, monkeypatch, visit, command, drawn
):
    """Two deals that differ only in those two things must look exactly alike."""
    layout, stock = deal(SECRET)
    twins = {SECRET: stock, SECRET + 1: (*stock[:drawn], *reversed(stock[drawn:]))}
    for kind in (Kind.RANKED, Kind.DAILY):
        rules = replace(kind.rules, opening=lambda number: Position(layout, twins[number]))
        monkeypatch.setitem(RULES, kind, rules)
    seen = []
    for number in twins:
        monkeypatch.setattr(play, "random_number", lambda number=number: number)
        async with open_room(await migrated_sqlite(tmp_path / f"{number}.db")) as room:
            await room.set_daily(number)
            ann = room.player("Ann")
            files = await visit(ann, command)
            (game,) = await ann.games()
            assert game.deal == number
            bodies = json.dumps([it.json for it in room.env.http_requests])
            seen.append((bodies.replace(game.id, "GAME"), files))
    assert seen[0] == seen[1]


async def test_a_finished_daily_stays_secret_until_it_closes(room, ann):
    await room.new_day("2026-03-12T12:00Z", SECRET)
    ended = await (await (await ann.slash("daily")).tap("Draw")).give_up()
    (game,) = await ann.games()
    assert "Practise this deal" not in ended.buttons
    assert "still secret" in (await ann.tap_id(f"practise:{game.id}:{game.revision}:0")).text
    closes = int(game.closes_at.timestamp())
    assert f"Wins and practice open <t:{closes}:R>" in (await ended.tap("Review")).text
    for verb in ("hindsight", "line", "watch-win"):
        assert "It opens when" in (await ann.tap_id(f"{verb}:{game.id}:{game.revision}")).text
    replay = await (await ended.tap("Review")).tap("Replay")
    assert replay.private
    assert not replay.buttons
    assert (await ann.tap_id(f"post-replay:{game.id}:{game.revision}")).private
    card = await ended.tap("Share")
    assert not re.search("[2-9AJQK0][♠♥♣♦]", card.text)
    export = await (await ann.slash("settings")).tap("Export my data")
    assert json.loads(export.file)["games"][0]["deal"] is None
    assert str(SECRET) not in room.sent()

    room.clock.set("2026-03-13T01:00Z")
    opened = await ann.slash("table")
    assert f"Deal {SECRET}" in (await ann.tap_id(f"practise:{game.id}:{game.revision}:0")).text
    replay = await (await opened.tap("Review")).tap("Replay")
    assert not (await replay.tap("Post it here")).private


@pytest.mark.parametrize(
    "verb", ["hint", "undo", "review", "hindsight", "line", "watch-win", "replay", "share"]
)
async def test_a_ranked_game_under_way_gets_no_help(ann, verb):
    await (await ann.slash("play")).tap("Draw")
    (game,) = await ann.games()
    answer = await ann.tap_id(f"{verb}:{game.id}:{game.revision}")
    assert re.search("only for practice|still under way|nothing was played", answer.text)
    assert [(it.revision, it.history) for it in await ann.games()] == [(1, game.history)]


async def test_a_hostile_name_stays_plain_text_and_pings_no_one(room):
    eve = room.player(HOSTILE)
    ended = await (await (await eve.slash("daily")).tap("Draw")).give_up()
    screens = [await ended.tap("Share"), await eve.slash("stats")]
    screens += [await eve.slash("leaderboard", scope=scope) for scope in ("server", "global")]
    for screen in screens:
        assert "@\u200beveryone \\*\\*x\\*\\* \\[a\\](https:\u200b/\u200b/\u200bb.c)" in screen.text
    messages = [it.json["data"] for it in room.env.http_requests if it.path.endswith("callback")]
    assert all(message["allowed_mentions"] == {"parse": []} for message in messages)
