"""What a post shows, and what its buttons do."""

from dataclasses import replace
from datetime import date

import discord
import pytest

import render
from bot.chat.message import LONGEST_TEXT, Message, Panel, discord_length
from bot.chat.start_buttons import DAILY, HELP, PUZZLE
from bot.chat.text import name, nameless
from bot.clock import Period, system_clock
from bot.features.daily.choosing import Preview
from bot.features.daily_post import queries as daily_post_queries
from bot.features.daily_post.content import PostContent, Results
from bot.features.daily_post.messages.post import description, post_message
from bot.features.leaderboards.messages import board_text
from bot.features.leaderboards.service import BoardChoice, Placing, Scope, Standings
from bot.games.users import User, ensure_player
from bot.languages import LANGUAGES, Language, speaking
from bot.store import scores
from bot.store.records.games import Board, Entry
from bot.store.records.servers import Post
from bot.store.scores import HINTED, Credit
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty
from tests.support.posts import (
    after,
    announce,
    edits,
    manager,
    march,
    played,
    posts,
    words_beside_rows,
)
from tests.support.puzzles import hard_puzzle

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


async def test_every_server_gets_a_picture_of_the_puzzle_and_nobody_its_number(
    room, mod, monkeypatch
):
    other = manager(room, *room.add_server())
    await other.slash("announce", hour=9)
    drawn, draw = [], render.draw_table
    monkeypatch.setattr(render, "draw_table", lambda scene: drawn.append(scene) or draw(scene))
    await room.new_day("2026-05-05T12:00Z")
    await announce(room)
    chosen = hard_puzzle().chosen
    assert [scene.layout for scene in drawn] == [puzzle(chosen.number).layout] * 2
    assert posts(mod)[0].file == posts(other)[0].file == draw(drawn[0])
    assert "Column 10:" in posts(mod)[0].message.attachments[0].description
    assert f"Par {chosen.par}" in posts(mod)[0].text
    assert str(chosen.number) not in room.sent()


async def test_each_game_opens_privately_and_has_its_standings_in_the_text(room, mod, ann, bob):
    await announce(room)
    for button in (PUZZLE, DAILY):
        assert (await posts(ann)[0].tap(button.label)).private
    assert {game.kind for game in await ann.games()} == {"puzzle", "daily"}
    await after(room, minutes=5)
    await solve(ann)
    await bob.score(1)
    await after(room, minutes=1)
    (post,) = posts(ann)
    todays_puzzle, daily = post.message.content.split("Today's game")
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
async def test_the_recap_has_the_top_five_and_how_many_here_played_and_won(room, mod, winners):
    async with room.services.database.writing() as db:
        for number in range(13):  # The first is in another server.
            server_id = room.server.id if number else 1
            await ensure_player(
                room.services, db, User(number + 1, f"P{number}", server_id=server_id)
            )
            points = 52_000 if number <= winners else 500
            await scores.add(db, number + 1, [Credit(Board.DAILY, "2026-03-09", points, number)])
    await announce(room)
    heading, *rows = posts(mod)[0].text.split("\n\n")[-1].splitlines()
    assert heading == f"🏁 **Game · 9 Mar** · 12 played, {winners} won"
    assert [row.split(" · ")[0].split()[-1] for row in rows] == [f"P{n}" for n in range(1, 6)]


async def test_yesterdays_puzzle_is_recapped_and_its_answer_offered_once_it_closes(room, mod, ann):
    await mod.slash("announce", hour=0)
    await announce(room)
    await solve(ann)
    await ann.slash("daily")  # Looking is not playing.
    await room.new_day("2026-03-11T00:00Z")
    await announce(room)
    assert not any("Yesterday's answer" in it.buttons for it in posts(ann))
    await after(room, hours=1)
    post = posts(ann)[1]
    assert post.text.endswith("🏁 **Puzzle · 10 Mar** · 1 solved\n🥇 Ann · **3 stars** ⛳")
    assert post.controls["Yesterday's answer"] == f"answer:{DAY.toordinal()}"


async def test_the_answer_is_added_to_a_post_whose_words_stay_the_same(room, mod):
    await mod.slash("announce", hour=0)
    await room.set_puzzle()
    await room.new_day("2026-03-11T00:00Z")
    await announce(room)
    await after(room, hours=1)
    assert "Yesterday's answer" in posts(mod)[0].buttons


async def test_each_game_has_a_champion_who_played_it_on_five_days_of_the_month(
    room, mod, ann, bob
):
    cat = room.player("Cat")
    await played(ann, *march(4), date(2026, 2, 28), date(2026, 4, 1), cards=50)
    await played(ann, *march(4), tries=1)
    await played(bob, *march(4), date(2026, 3, 31), cards=1)
    await played(cat, *march(4), tries=3)
    await room.set_puzzle()
    await ann.slash("daily")  # Looking is not playing.
    await ann.slash("puzzle")
    await cat.slash("puzzle")
    await cat.move(hard_puzzle().dead_end)  # A try that fails is.
    await room.new_day("2026-04-02T12:00Z")
    await announce(room)
    assert posts(mod)[0].text.endswith(
        "👑 **Puzzle champion of March:** Cat · **4 stars**\n"
        "👑 **Game champion of March:** Bob · **2,500 points**"
    )


async def test_review_mine_is_for_the_game_that_the_post_recaps(room, mod, ann):
    await (await ann.score(1)).give_up()
    await announce(room)
    assert "Review mine" not in posts(ann)[0].buttons
    await room.new_day("2026-03-11T12:00Z")
    await announce(room)
    post = posts(ann)[1]
    assert post.buttons["Review mine"]["custom_id"] == "review-mine:739685"
    assert (await post.tap("Review mine")).private


async def test_a_post_of_the_first_release_loses_its_embeds_at_its_next_refresh(room, mod, ann):
    words = "**The Forty Thieves daily for 10 Mar is dealt.**"
    old = Message(words, [[DAILY, HELP]], [Panel("Standings · 10 Mar", "Be the first!")])
    sent = await room.app.client.get_channel(room.channel.id).send(**old.to_send())
    post = Post(room.server.id, DAY, room.channel.id, room.clock(), None, sent.id, "0" * 16)
    async with room.services.database.writing() as db:
        await daily_post_queries.add_post(db, replace(post, with_puzzle=False))
    await ann.score(1)
    await after(room, minutes=1)
    (post,) = posts(ann)
    assert "🥇 Ann" in post.message.content
    assert (post.message.embeds, "puzzle" in post.text) == ([], False)


def fullest(name):
    entry = Entry(1, name, 52_000, 2_000)
    game = Standings((Placing(10, entry),) * 10, None, 100_000, 0, winners=100_000)
    solvers = Standings((Placing(10, Entry(1, name, 1, HINTED + 2_000)),) * 10, None, 100_000, 0)
    return PostContent(
        closes_at=system_clock(),
        over=False,
        puzzle=Preview(puzzle(1).layout, 100, Difficulty.GENTLE),
        today=Results(DAY, solvers, game),
        recap=Results(DAY, solvers, game),
        has_answer=True,
        month=date(2026, 9, 1),
        champions={Board.PUZZLE: [entry], Board.DAILY: [entry] * 10},
        role_unusable=True,
        streak=1_000,
        last_week={Board.PUZZLE: [entry] * 2, Board.DAILY: [entry] * 2},
    )


LONGEST_NAMES = ["*" * 32, "@/" * 16, "😀" * 32, "ش_" * 16, "♠" * 32]


class Wordy(Language):
    def template(self, wording, count):
        template = super().template(wording, count)
        return template + "x" * (len(template) * 2 // 3)


@pytest.mark.parametrize("language", [*LANGUAGES.values(), Wordy("wordy")], ids=lambda it: it.code)
def test_the_fullest_post_and_board_fit_in_any_language(language):
    for longest in LONGEST_NAMES:
        content = fullest(longest)
        found = replace(content.today.game, own=Placing(99_999, Entry(2, longest, 500, 2_000)))
        choice = BoardChoice(Board.DAILY, Period.YESTERDAY, Scope.SERVER)
        with speaking(language):
            post = post_message(content, 10**19, name).text
            unnamed = post_message(content, 10**19, nameless).text
            board = board_text(choice, found, name, name(longest))
        assert max(map(discord_length, (post, unnamed, board))) <= LONGEST_TEXT
        assert post.count("`10`") == 20


@pytest.mark.parametrize("longest", LONGEST_NAMES)
def test_the_fullest_post_fits_with_every_row(longest):
    text = post_message(fullest(longest), 10**19, name).text
    assert discord_length(text) <= LONGEST_TEXT
    assert text.count("in 2,000 moves") == text.count("by move 2,000") == 10


@pytest.mark.parametrize("over", [False, True])
def test_a_post_has_at_most_40_words_beside_its_rows(over):
    content = replace(fullest("Ann"), over=over, role_unusable=False)
    assert words_beside_rows(post_message(content, 1, name).text) <= 40


@pytest.mark.slow
@pytest.mark.parametrize(("tied", "named"), [(12, True), (105, False)])
async def test_tied_champions_are_all_named_or_else_counted(room, mod, tied, named):
    for number in range(tied + 1):
        await played(room.player(f"{number:03}" + "*" * 29), cards=2 if number else 1)
    await room.new_day("2026-04-01T12:00Z")
    await announce(room)
    text = posts(mod)[0].text
    assert [n for n in range(tied + 1) if f" {n:03}\\" in text] == [*range(1, tied + 1)] * named
    assert (f"a tie between {tied} players" in text) is not named


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_alt_text_has_one_full_stop_after_a_shortened_month(code):
    content = fullest("Ann")
    april = replace(content, today=Results(date(2026, 4, 1), None, None))
    with speaking(LANGUAGES[code]):
        assert ".." not in description(april)
