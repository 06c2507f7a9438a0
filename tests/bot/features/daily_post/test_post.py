"""What a post shows, and what its buttons do."""

from datetime import date

import discord
import pytest

import render
from bot.chat.message import LONGEST_TEXT, Message, Panel, discord_length
from bot.chat.start_buttons import DAILY, HELP
from bot.chat.text import name
from bot.clock import system_clock
from bot.features.daily_post import queries as daily_post_queries
from bot.features.daily_post.messages import post_message
from bot.features.daily_post.service.content import DaysPuzzle, PostContent
from bot.features.leaderboards.service import Placing, Standings
from bot.features.puzzles.service import Preview
from bot.games.users import User, ensure_player
from bot.store import scores
from bot.store.records import Board, Entry
from bot.store.records.servers import Post
from bot.store.scores import Credit
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty
from tests.posts import after, announce, edits, manager, posts
from tests.puzzles import hard_puzzle

DAY = date(2026, 3, 10)


@pytest.fixture
async def mod(room):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    return mod


async def solve(player):
    await player.slash("settings", autoplay=False)
    await player.slash("puzzle")
    await player.move(hard_puzzle().solution)


async def test_every_server_gets_one_drawing_of_the_puzzle_and_nobody_its_number(
    room, mod, monkeypatch
):
    other = manager(room, *room.add_server())
    await other.slash("announce", hour=9)
    drawn, draw = [], render.draw_table
    monkeypatch.setattr(render, "draw_table", lambda scene: drawn.append(scene) or draw(scene))
    await room.new_day("2026-05-05T12:00Z")
    await announce(room)
    chosen = hard_puzzle().chosen
    assert [scene.layout for scene in drawn] == [puzzle(chosen.number).layout]
    assert posts(mod)[0].file == posts(other)[0].file == draw(*drawn)
    assert "Column 10:" in posts(mod)[0].message.attachments[0].description
    assert f"Par {chosen.par}" in posts(mod)[0].text
    assert str(chosen.number) not in room.sent()


async def test_each_game_opens_privately_and_has_its_standings_in_the_text(room, mod, ann, bob):
    await announce(room)
    for label, title in [("Today's puzzle", "Puzzle 10 Mar"), ("Today's daily", "Daily 10 Mar")]:
        table = await posts(ann)[0].tap(label)
        assert table.private
        assert title in table.text
    await after(room, minutes=5)
    await solve(ann)
    await bob.score(1)
    await after(room, minutes=1)
    (post,) = posts(ann)
    daily, todays_puzzle = post.message.content.split("The puzzle")
    assert "🥇 Bob · **500 points**" in daily
    assert "🥇 Ann · **3 stars**" in todays_puzzle
    assert post.message.embeds == []


async def test_an_edit_keeps_the_picture_and_the_mention(room, mod, ann):
    role = room.server.create_role("Players", mentionable=True)
    await mod.slash("announce", role=role)
    await announce(room)
    picture = posts(ann)[0].file
    await ann.score(1)
    await after(room, minutes=1)
    (edit,), (post,) = edits(room), posts(ann)
    assert edit.json["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert (post.file, role.mention in post.text, "Ann" in post.text) == (picture, True, True)


async def test_without_attach_files_the_post_is_words_alone(room, mod):
    deny = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    plain = room.server.create_text_channel("news", overwrites={room.server.me: deny})
    assert "Without Attach Files" in (await mod.slash("announce", channel=plain)).text
    await announce(room)
    (post,) = posts(mod.at(plain))
    assert (post.message.attachments, "Today's puzzle" in post.buttons) == ([], True)


async def test_where_uploads_are_limited_the_post_is_words_alone(room, mod):
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=400001)
    await announce(room)
    assert [post.message.attachments for post in posts(mod)] == [[]]


@pytest.mark.parametrize("winners", [2, 11])
async def test_the_recap_has_the_top_ten_and_how_many_here_played_and_won(room, mod, winners):
    async with room.services.database.writing() as db:
        for number in range(13):  # The first is in another server.
            server_id = room.server.id if number else 1
            await ensure_player(
                room.services, db, User(number + 1, f"P{number}", server_id=server_id)
            )
            points = 52_000 if number <= winners else 500
            await scores.add(db, number + 1, [Credit(Board.DAILY, "2026-03-09", points, number)])
    await announce(room)
    heading, tally, *rows = posts(mod)[0].text.split("\n\n")[1].splitlines()
    assert heading == "🏁 **Final results · 9 Mar**"
    assert tally == f"-# 12 played that daily, and {winners} won."
    assert [row.split(" · ")[0].split()[-1] for row in rows] == [f"P{n}" for n in range(1, 11)]


async def test_review_mine_reviews_the_tappers_attempt_of_that_day(room, mod, ann, bob):
    await (await ann.score(1)).give_up()
    await announce(room)
    assert "Review mine" not in posts(ann)[0].buttons
    await room.new_day("2026-03-11T12:00Z")
    await announce(room)
    post = posts(ann)[1]
    assert post.buttons["Review mine"]["custom_id"] == "review-mine:739685"
    await room.new_day("2026-03-12T12:00Z")
    await bob.slash("daily")
    review = await post.tap("Review mine")
    assert review.private
    assert "Review" in review.text
    none = await post.seen_by(bob).tap("Review mine")
    assert none.private
    assert "You didn't play the daily of 10 Mar" in none.text


async def test_a_post_of_the_first_release_loses_its_embeds_at_its_next_refresh(room, mod, ann):
    words = "**The Forty Thieves daily for 10 Mar is dealt.**"
    old = Message(words, [[DAILY, HELP]], [Panel("Standings · 10 Mar", "Be the first!")])
    sent = await room.app.client.get_channel(room.channel.id).send(**old.to_send())
    post = Post(room.server.id, DAY, room.channel.id, room.clock(), None, sent.id, "0" * 16)
    async with room.services.database.writing() as db:
        await daily_post_queries.claim_post(db, post)
    await ann.score(1)
    await after(room, minutes=1)
    (post,) = posts(ann)
    assert "🥇 Ann" in post.message.content
    assert (post.message.embeds, "puzzle" in post.text) == ([], False)


@pytest.mark.parametrize("longest", ["*" * 32, "@/" * 16, "😀" * 32, "ش_" * 16, "♠" * 32])
def test_the_fullest_post_fits_with_every_row(longest):
    rows = tuple(Placing(10, Entry(1, longest, 52_000, 2_000)) for _ in range(10))
    board = Standings(rows, None, 100_000, 0)
    solvers = DaysPuzzle(Preview(puzzle(1).layout, 100, Difficulty.GENTLE), board)
    month = date(2026, 9, 1)
    news = PostContent(
        *(DAY, system_clock(), board, DAY, board, month, rows),
        winners=100_000,
        role_unusable=True,
        difficulty=Difficulty.EASY,
        puzzle=solvers,
    )
    text = post_message(news, 10**19, name).text
    assert discord_length(text) <= LONGEST_TEXT
    assert text.count("in 2,000 moves") == 20


@pytest.mark.parametrize(("tied", "named"), [(10, True), (11, True), (20, True), (130, False)])
async def test_tied_champions_are_all_named_or_else_counted(room, mod, monkeypatch, tied, named):
    monkeypatch.setattr("bot.chat.pacing.REQUESTS_A_SECOND", 10**6)
    players = [room.player(f"Champion no. {number:03}") for number in range(tied + 1)]
    async with room.services.database.writing() as db:
        for number, it in enumerate(players):
            user = User(it.id, f"Champion no. {number:03}", server_id=room.server.id)
            await ensure_player(room.services, db, user)
            await scores.add(db, it.id, [Credit(Board.DAILY, "2026-02", 1_000 if number else 500)])
    await announce(room)
    text = posts(mod)[0].text
    assert [n for n in range(tied + 1) if f"no. {n:03}" in text] == [*range(1, tied + 1)] * named
    assert (f"a tie between {tied} players" in text) is not named
