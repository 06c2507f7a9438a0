"""The message with which the bot greets a server, and its `Post here every day`."""

import discord
import pytest

from tests.support.posts import manager
from tests.support.room import Screen
from tests.support.servers import choose, join

POST_HERE = "Post here every day"


def channel_without(server, name, **denied):
    overwrites = {server.default_role: discord.PermissionOverwrite(**dict.fromkeys(denied, False))}
    return server.create_text_channel(name, overwrites=overwrites)


@pytest.fixture
async def welcome(room, admin):
    await join(room)
    (message,) = room.channel.history()
    return Screen(admin, message)


async def test_it_has_a_picture_two_lines_and_three_buttons(welcome, ann):
    assert (len(welcome.text.splitlines()), welcome.file[:4]) == (2, b"\x89PNG")
    assert list(welcome.buttons) == ["Learn", "Today's puzzle", POST_HERE]
    assert (await welcome.seen_by(ann).tap("Learn")).private


async def test_it_goes_to_the_system_channel_or_else_the_first_where_the_bot_may_post(room):
    server = room.env.create_guild()
    rules = channel_without(server, "rules", send_messages=True)
    chat = channel_without(server, "chat", attach_files=True)
    arrivals = server.create_text_channel("arrivals")
    for system, expected in ((rules, chat), (arrivals, arrivals)):
        room.env.backend.edit_guild(server.id, {"system_channel_id": system.id})
        await join(room, server)
        (posted,) = expected.history()
        assert bool(posted.attachments) == (expected is arrivals)
    assert not rules.history()


async def test_where_the_bot_may_post_nowhere_it_asks_discord_for_nothing(room):
    server = room.env.create_guild()
    channel_without(server, "rules", send_messages=True)
    channel_without(server, "staff", view_channel=True)
    before = len(room.env.http_requests)
    await join(room, server)
    assert len(room.env.http_requests) == before


async def test_only_a_manager_can_turn_the_post_on(room, welcome, ann):
    answer = await welcome.seen_by(ann).tap(POST_HERE)
    assert (answer.private, "Manage Server" in answer.text) == (True, True)
    await room.run_jobs()
    assert len(room.channel.history(viewer=welcome.player.actor)) == 1


async def test_a_managers_tap_posts_once_a_day_in_their_language(room, welcome, admin):
    await room.set_puzzle()
    admin.set_locale("es-419")
    for _ in range(2):
        answer = await welcome.tap(POST_HERE)
        await room.run_jobs()
    assert (answer.private, "</announce:" in answer.text) == (True, True)
    _, post = (it for it in room.channel.history() if not it.flags.ephemeral)
    assert "Puzle de hoy" in Screen(admin, post).buttons
    assert "Español" in (await admin.slash("server")).text


async def test_a_language_that_a_server_has_stays(room, admin):
    await choose(await admin.slash("server"), "server-language:fr")
    admin.set_locale("de")
    await admin.tap_id("announce-here")
    assert "Français" in (await admin.slash("server")).text

    server, channel = room.add_server()
    mod = manager(room, server, channel)
    await room.env.settle()
    room.app.client.get_guild(server.id).features = ["COMMUNITY"]
    assert "goes to" in (await mod.tap_id("announce-here")).text
    assert "Automatic" in (await mod.slash("server")).text


async def test_the_servers_screen_offers_it_while_the_post_is_off_and_keeps_its_hour(admin):
    await admin.slash("announce", hour=20)
    assert POST_HERE not in (await admin.slash("server")).buttons
    await admin.slash("announce", off=True)
    assert "**20:00**" in (await (await admin.slash("server")).tap(POST_HERE)).text


async def test_a_channel_where_the_bot_may_not_post_is_named_and_nothing_changes(room, admin):
    closed = channel_without(room.server, "rules", send_messages=True)
    screen = await admin.at(closed).slash("server")
    assert "can't post in" in (await screen.tap(POST_HERE)).text
    assert "Automatic" in (await admin.slash("server")).text
