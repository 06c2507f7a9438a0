"""A server's language, which its public messages are in."""

import pytest

from bot import languages
from tests.support.languages import MARK, MARKED, speak_marked, unmarked_words
from tests.support.posts import after, announce, manager, played
from tests.support.room import Screen
from tests.support.servers import EXCLUDE, ROLE, choose, pick


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    monkeypatch.setitem(languages.LANGUAGES, MARKED.code, MARKED)


async def set_language(mod, code):
    return await choose(await mod.slash("server"), f"server-language:{code}")


def only_post(player):
    (message,) = [it for it in player.channel.history() if it.attachments]
    return Screen(player, message)


async def test_a_public_board_is_in_the_servers_language_and_a_private_copy_in_the_players(
    room, ann, bob
):
    await played(ann, cards=1)
    screen = await set_language(manager(room), "marked")  # Before the server is on the roster.
    assert f"Public messages:** English{MARK}" in screen.text
    board = await ann.slash("leaderboard", board="points")
    wins = board.controls[f"Wins{MARK}"]
    private, edited = await choose(board.seen_by(bob), wins), await choose(board, wins)
    assert (private.private, MARK in private.text) == (True, False)
    menus = edited.rows[:2]
    assert (edited.private, unmarked_words([edited.text, menus], ["Ann"])) == (False, [])


async def test_a_players_own_language_stays_off_a_public_board(room, ann, monkeypatch):
    await set_language(manager(room), "en")
    speak_marked(monkeypatch)
    board = await ann.slash("leaderboard")
    assert MARK not in f"{board.text}{board.rows}"


async def test_todays_post_and_its_picture_follow_the_choice_and_the_way_back(room, admin):
    await admin.slash("announce", hour=9)
    await announce(room)
    await after(room, minutes=1)
    post = only_post(admin)
    english = post.text, post.rows, post.picture, post.file
    await set_language(admin, "marked")
    await after(room, minutes=1)
    post = only_post(admin)
    assert unmarked_words(post.text) == []
    assert (MARK in post.picture, post.file != english[-1]) == (True, True)
    assert "Automatic" in (await set_language(admin, "discord")).text
    await after(room, minutes=1)
    post = only_post(admin)
    assert (post.text, post.rows, post.picture, post.file) == english


async def test_each_server_gets_the_post_and_its_picture_in_its_own_language(room):
    mods = [manager(room, *room.add_server()) for _ in range(4)]
    for mod, code in zip(mods, ["marked", "en"] * 2, strict=True):
        await mod.slash("announce", hour=9)
        await set_language(mod, code)
    await announce(room)
    first, second, third, fourth = (only_post(mod).file for mod in mods)
    assert first == third != second == fourth
    assert [MARK in only_post(mod).text for mod in mods] == [True, False] * 2


async def test_the_fullest_screen_has_five_rows(room, admin, ann):
    await pick(admin, ROLE, room.server.create_role("Champion"))
    assert len((await pick(admin, EXCLUDE, ann)).rows) == 5


async def test_only_a_manager_can_choose_it(room, admin, ann):
    assert "Manage Server" in (await ann.tap_id("server-language:marked")).text
    assert "Automatic" in (await admin.slash("server")).text


async def test_until_a_server_has_a_language_a_public_message_is_in_its_askers(room, ann, bob):
    ann.set_locale("de")
    assert "Annehmen" in (await ann.slash("challenge")).buttons
    assert "Accept" in (await bob.slash("challenge")).buttons
    table = await ann.slash("together", game="deal")
    assert "Ziehen" in (await table.seen_by(bob).tap("Ziehen")).buttons

    room.app.client.get_guild(room.server.id).features = ["COMMUNITY"]
    assert "Accept" in (await ann.slash("challenge")).buttons
