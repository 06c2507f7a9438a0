"""One table for everyone in a chat."""

import json

import discord
import pytest

from bot.chat.earlier import EarlierMessages
from bot.features.restore.queries import skip_revisions
from bot.games import playing, shared_games
from bot.games.users import User
from bot.games.view import GameRef
from solitaire.moves import DRAW, write_moves
from solitaire.position import Position
from solitaire.solver import Difficulty, solve_puzzle
from solitaire.solver.plans import cut_into_plays
from tests.support.room import Screen

TWINS_DEAL = 33
"""Its first table has a card that fits either of two twins."""


def ref_of(screen):
    game_id, revision = (screen.controls.get("Bump") or screen.controls["Review"]).split(":")[1:]
    return GameRef(game_id, int(revision))


def in_channel(player, screen):
    """The public message as it now stands."""
    (message,) = (it for it in player.channel.history() if it.id == screen.message.id)
    return Screen(player, message)


async def game_of(room, screen):
    return await shared_games.newest(room.services, ref_of(screen).game_id)


async def play_unseen(room, player, screen):
    """Draw a card as a tap would whose edit never arrived."""
    user = User(player.id, "Bob", room.channel.id, room.server.id)
    await playing.move(room.services, user, ref_of(screen), DRAW)


async def mend(room):
    room.clock.advance(seconds=11)
    await room.run_jobs()


def edits_by_the_bot(room):
    return sum(it.method == "PATCH" and "/channels/" in it.path for it in room.env.http_requests)


async def in_turn(table, player, label):
    """Tap after a look at the table."""
    player.room.clock.advance(seconds=2)
    return await table.seen_by(player).tap(label)


async def delete_data(player):
    question = await (await player.slash("settings")).tap("Delete my data")
    await question.tap("Yes, delete everything")


@pytest.fixture
async def table(ann):
    return await ann.slash("together", game="deal")


async def test_it_is_an_easy_puzzle_or_a_gentle_deal_unless_asked(room, ann):
    asked = [{}, {"game": "deal"}, {"difficulty": "hard"}]
    games = [await game_of(room, await ann.slash("together", **it)) for it in asked]
    assert [(it.kind, it.difficulty, it.secret) for it in games] == [
        ("shared-puzzle", Difficulty.EASY, False),
        ("shared", Difficulty.GENTLE, False),
        ("shared-puzzle", Difficulty.HARD, False),
    ]


async def test_four_friends_solve_a_puzzle_and_each_is_credited(room, ann, bob):
    friends = [ann, bob, room.player("Cy"), room.player("Di")]
    table = await ann.slash("together", difficulty="gentle")
    assert not table.private
    position = Position((await game_of(room, table)).layout, ())
    plays = [it for it in cut_into_plays(position, solve_puzzle(position).moves) if not it.safe]
    for turns, play in enumerate(plays, 1):
        table = await table.seen_by(friends[(turns - 1) % 4]).type(write_moves(play.moves))
    assert "Solved" in table.text
    for index, name in enumerate(["Ann", "Bob", "Cy", "Di"]):
        assert f"{name} **{len(range(index, turns, 4))}**" in table.text
    assert (await table.seen_by(bob).tap("Review")).private
    assert "Nobody" in (await ann.slash("leaderboard", board="puzzle")).text

    another = await table.seen_by(bob).tap("Another puzzle")
    assert (await game_of(room, another)).difficulty is Difficulty.GENTLE
    assert "just been posted" in (await table.seen_by(ann).tap("Another puzzle")).text


async def test_the_status_says_who_moved_and_who_took_it_back(table, ann, bob):
    table = await table.seen_by(bob).tap("Draw")
    assert table.text.startswith("**Bob:** Drew")
    table = await in_turn(table, ann, "Undo")
    assert table.text.startswith("**Ann:** Took back")


async def test_a_move_that_was_taken_back_is_credited_to_nobody(table, ann, bob):
    for player, label in [
        (bob, "Draw"),
        (bob, "Draw"),
        (ann, "Undo"),
        (ann, "Draw"),
        (ann, "Draw"),
    ]:
        table = await in_turn(table, player, label)
    await table.give_up()
    assert "Ann **2** · Bob **1**" in in_channel(ann, table).text


async def test_after_a_restore_nobody_is_said_to_have_been_quicker(room, table, bob):
    async with room.services.database.writing() as db:
        await skip_revisions(db, 1_000)
    room.clock.advance(minutes=1)
    told = await table.seen_by(bob).tap("Draw")
    assert (told.private, told.text.startswith("The table had changed")) == (True, True)
    assert (await in_channel(bob, table).tap("Draw")).text.startswith("**Bob:** Drew")


async def test_whoever_is_late_is_told_in_private_who_was_quicker(room, table, ann, bob):
    await play_unseen(room, bob, table)
    answer = await table.tap("Draw")
    assert (answer.private, answer.text) == (True, "⏱️ Bob was quicker.")
    assert (await game_of(room, table)).ref.revision == 1


async def test_a_tap_on_a_table_that_was_left_behind_also_redraws_it(room, table, ann, bob):
    await play_unseen(room, bob, table)
    room.clock.advance(seconds=4)
    assert "Bob was quicker" in (await table.tap("Draw")).text
    assert ref_of(in_channel(ann, table)).revision == 1


async def test_the_bot_mends_a_table_that_was_left_behind_and_only_once(room, table, ann, bob):
    await play_unseen(room, bob, table)
    for _ in range(2):
        await mend(room)
    assert in_channel(ann, table).text.startswith("**Bob:** Drew")
    assert edits_by_the_bot(room) == 1


async def test_taps_that_show_their_own_moves_leave_the_bot_nothing_to_edit(room, table, bob):
    await in_turn(await table.tap("Draw"), bob, "Hint")
    await mend(room)
    assert edits_by_the_bot(room) == 0


async def test_a_tap_made_while_an_earlier_edit_may_still_land_is_shown_once_more(room, table, bob):
    await play_unseen(room, bob, table)
    await bob.tap_id(f"move:{ref_of(table).game_id}:1:d")
    await mend(room)
    assert edits_by_the_bot(room) == 1


@pytest.mark.parametrize("first", ["Draw", "Hint"])
@pytest.mark.parametrize("label", ["Draw", "Undo", "Hint"])
async def test_a_tap_just_after_a_friends_change_plays_nothing(room, table, ann, bob, first, label):
    table = await (await table.seen_by(bob).tap("Draw")).tap(first)
    label = "Play it" if label not in table.buttons else label
    assert (await table.seen_by(ann).tap(label)).text == "⏱️ Bob was quicker."
    assert (await game_of(room, table)).ref.revision == 2
    assert ref_of(await in_turn(table, ann, label)).revision == 3


async def test_no_move_of_a_friends_prevents_giving_up(room, table, ann, bob):
    table = await table.seen_by(bob).tap("Draw")
    question = await table.seen_by(ann).tap("Give up")
    await table.tap("Draw")
    assert (await question.tap("Yes, give up")).text == "Done."
    assert "It was given up" in in_channel(ann, table).text


@pytest.mark.parametrize("label", ["Give up", "Start over", "Unseen"])
async def test_a_question_is_private_and_leaves_the_table_as_it_is(table, ann, label):
    table = await table.tap("Draw")
    before = table.text, table.controls
    question = await table.tap(label)
    assert question.private
    if question.buttons:
        assert (await question.tap("Keep playing")).rows == []
    assert (in_channel(ann, table).text, in_channel(ann, table).controls) == before


async def test_twins_are_chosen_in_private_and_played_in_public(room, ann, bob, monkeypatch):
    monkeypatch.setattr("solitaire.graded.deals", lambda _: [TWINS_DEAL])
    table = await ann.slash("together", game="deal")
    (card,) = (label for label, it in table.controls.items() if it.startswith("which:"))
    question = await table.seen_by(bob).tap(card)
    assert (question.private, in_channel(ann, table).controls) == (True, table.controls)
    await question.tap(next(iter(question.buttons)))
    assert in_channel(ann, table).text.startswith("**Bob:**")


async def test_an_answer_given_after_a_restart_posts_the_table_anew(room, table):
    question = await table.tap("Give up")
    room.app.client.dispatcher.earlier = EarlierMessages()
    ended = await question.tap("Yes, give up")
    assert ("It was given up" in ended.text, ended.private) == (True, False)


@pytest.mark.parametrize(
    ("label", "verb"), [("Give up", "give-up-yes"), ("Start over", "start-over")]
)
async def test_only_its_starter_or_a_moderator_ends_it_or_starts_it_over(
    room, table, bob, label, verb
):
    table = await table.tap("Draw")
    assert "Only whoever started" in (await table.seen_by(bob).tap(label)).text
    assert "Only whoever started" in (await bob.tap_id(f"{verb}:{ref_of(table)}")).text
    assert (await game_of(room, table)).ref.revision == 1
    role = room.server.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    question = await table.seen_by(room.player("Cy", roles=[role])).tap(label)
    await question.tap(f"Yes, {label.lower()}")
    assert (await game_of(room, table)).ref.revision == 2


async def test_it_looks_the_same_whatever_a_players_settings(table, bob):
    await bob.slash("settings", display="text", controls="moves")
    after = await table.seen_by(bob).tap("Draw")
    assert after.picture.startswith("Shared game")
    assert [len(row) for row in after.rows] == [len(row) for row in table.rows]


async def test_move_plays_neither_in_it_nor_unasked_in_another_game(room, ann):
    await ann.slash("practice", deal="1")
    table = await (await ann.slash("together", game="deal")).tap("Draw")
    assert "Play it in this game?" in (await ann.move("dd")).text
    assert (await game_of(room, table)).layout.stock == 62
    assert (await ann.position()).layout.stock == 63


async def test_what_a_line_did_not_play_is_given_back_in_private(room, table, ann):
    answer = await table.type("d, 1-1, d")
    assert answer.private
    assert "1-1, d" in answer.text
    assert "1-1" not in in_channel(ann, table).text
    assert (await game_of(room, table)).layout.stock == 62


async def test_anyone_may_play_a_hint_and_the_ending_owns_up_to_it(room, table, ann, bob):
    hinted = await table.tap("Hint")
    assert (hinted.private, "star" in hinted.text) == (False, False)
    table = await in_turn(hinted, bob, "Play it")
    assert (await game_of(room, table)).acted
    await table.seen_by(ann).give_up()
    assert "Hints were used.\nMoves: Bob **1**" in in_channel(ann, table).text


async def test_a_hint_does_not_make_its_asker_the_last_mover(room, table, ann, bob):
    await in_turn(await table.tap("Draw"), bob, "Hint")
    assert (await in_channel(bob, table).tap("Bump")).text.startswith("**Ann:** Drew")


async def test_bump_brings_it_down_and_leaves_no_second_table(room, table, ann, bob):
    moved = await table.seen_by(bob).tap("Bump")
    old, new = (Screen(ann, it) for it in room.channel.history())
    assert (old.rows, new.message.id, moved.private) == ([], moved.message.id, False)
    assert (await new.tap("Draw")).text.startswith("**Ann:** Drew")


async def test_it_outlives_its_starter_whose_name_is_taken_off(room, table, ann, bob):
    table = await table.tap("Draw")
    export = await (await ann.slash("settings")).tap("Export my data")
    (part,) = json.loads(export.file)["shared_tables"]
    assert (part["started_it"], part["changes"]) == (True, 1)
    place = str(room.channel.id), str(table.message.id), "en"
    assert (part["channel"], part["message"], part["language"]) == place
    await delete_data(ann)
    await mend(room)
    table = in_channel(bob, table)
    assert "Ann" not in table.text
    assert (await table.tap("Draw")).text.startswith("**Bob:**")


async def test_a_deleted_name_is_taken_off_the_credits(room, table, ann, bob):
    table = await in_turn(await table.seen_by(bob).tap("Draw"), ann, "Draw")
    await table.give_up()
    await delete_data(bob)
    await mend(room)
    assert "Moves: Ann **1**" in in_channel(ann, table).text
    assert "Bob" not in in_channel(ann, table).text


async def test_a_name_stays_text(room, table):
    after = await table.seen_by(room.player("@everyone **x**")).tap("Draw")
    assert after.text.startswith("**@\u200beveryone \\*\\*x\\*\\*:**")


async def test_a_server_that_removes_the_bot_takes_its_tables_with_it(room, table, ann):
    await table.tap("Draw")
    await room.app.roster.on_guild_remove(room.app.client.get_guild(room.server.id))
    export = await (await ann.slash("settings")).tap("Export my data")
    assert json.loads(export.file)["shared_tables"] == []


async def test_without_attach_files_it_is_text_after_a_tap_and_after_a_mend(room, ann, bob):
    deny = discord.PermissionOverwrite(attach_files=False)
    channel = room.server.create_text_channel("plain", overwrites={room.server.me: deny})
    ann, bob = ann.at(channel), bob.at(channel)

    def check(table, stock):
        assert (table.private, table.message.attachments) == (False, [])
        assert f"{stock} in stock" in table.text
        assert "may not attach files" in table.text

    check(posted := await ann.slash("together", game="deal"), 63)
    check(tapped := await posted.seen_by(bob).tap("Draw"), 62)
    await play_unseen(room, bob, tapped)
    await mend(room)
    check(in_channel(ann, posted), 61)
