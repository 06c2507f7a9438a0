"""`/announce`, as a server's owner meets it."""

from dataclasses import replace

import discord
import pytest

from bot.features.daily_post import service as daily_post
from tests.support.posts import after, announce, intercept, manager, played, posts


@pytest.fixture
def mod(room):
    return manager(room)


@pytest.fixture
def role(room):
    return room.server.create_role("Players", mentionable=True)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003)])
@pytest.mark.parametrize("elsewhere", [True, False])
async def test_a_refused_post_goes_out_today_once_it_is_arranged_again(
    room, mod, status, code, elsewhere
):
    await mod.slash("announce", hour=9)
    room.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await announce(room)
    await after(room, hours=1)
    assert posts(mod) == []
    assert "refused my last post" in (await mod.slash("announce")).text
    channel = room.server.create_text_channel("news") if elsewhere else room.channel
    await mod.slash("announce", channel=channel)
    await announce(room)
    assert len(posts(mod.at(channel))) == 1


async def test_a_moved_post_goes_to_the_new_channel_and_the_old_one_is_still_kept_up(
    room, mod, role, ann
):
    news = room.server.create_text_channel("news")
    await mod.slash("announce", hour=9, role=role)
    await announce(room)
    await mod.slash("announce", channel=news)
    await ann.score(1)
    await after(room, minutes=1)
    assert ("Ann" in posts(mod)[0].text, posts(mod.at(news))) == (True, [])

    await after(room, days=1)
    (old,), (new,) = posts(mod), posts(mod.at(news))
    assert ("Closed" in old.text, role.mention in new.text, "Ann" in new.text) == (True,) * 3

    await (await (await ann.slash("settings")).tap("Delete my data")).tap("Yes, delete everything")
    await after(room, minutes=1)
    assert ["Ann" in it.text for it in posts(mod) + posts(mod.at(news))] == [False, False]


async def test_the_reply_says_why_no_second_post_will_go_out(room, mod):
    other = room.server.create_text_channel("news")
    await mod.slash("announce", hour=9)
    await announce(room)
    moved = await mod.slash("announce", channel=other)
    assert f"Today's went out in {room.channel.mention}, and there is only one" in moved.text
    room.env.inject_error("POST", "/channels/*/messages", status=502)
    await after(room, days=1)
    room.clock.advance(minutes=3)
    assert "could make two" in (await mod.slash("announce", channel=other)).text
    await announce(room)
    assert posts(mod.at(other)) == []


async def test_off_and_on_keeps_the_channel_and_hour_and_crowns_nobody_again(room, mod, ann):
    news = room.server.create_text_channel("news")
    await played(ann, cards=1)
    await room.new_day("2026-04-01T12:00Z")
    await mod.slash("announce", channel=news, hour=7)
    await announce(room)
    await mod.slash("announce", off=True)
    await after(room, days=1)
    role = room.server.create_role("Players", mentionable=True)
    assert f"{news.mention} at **07:00**" in (await mod.slash("announce", role=role)).text
    await announce(room)
    assert ["champion" in post.text for post in posts(mod.at(news))] == [True, False]


async def test_one_tap_turns_it_on_again_as_it_was(room, mod, role):
    before = await mod.slash("announce", hour=23, role=role)
    again = await (await mod.slash("announce", off=True)).tap("Turn it on again")
    assert again.text == before.text


@pytest.mark.parametrize("change", [{"off": True}, {"hour": 23}])
async def test_a_change_made_while_the_post_is_written_is_heeded(room, mod, monkeypatch, change):
    await mod.slash("announce", hour=9)

    async def change_meanwhile(services, post):
        monkeypatch.undo()
        earlier = (await daily_post.schedule_of(services, post.server_id)).announcement
        await daily_post.arrange(services, replace(earlier, **change))
        return await daily_post.content_of(services, post)

    monkeypatch.setattr(daily_post, "content_of", change_meanwhile)
    await announce(room)
    assert posts(mod) == []


async def test_off_while_the_post_is_on_its_way_stays_off(room, mod, monkeypatch):
    await mod.slash("announce", hour=9)
    intercept(room, monkeypatch, "POST", room.channel, lambda: mod.slash("announce", off=True))
    await announce(room)
    await after(room, days=1)
    assert len(posts(mod)) == 1


async def test_whatever_is_left_out_stays(room, mod, role):
    news = room.server.create_text_channel("news")
    await mod.slash("announce", role=role)
    await mod.slash("announce", hour=11)
    changed = await mod.slash("announce", channel=news)
    assert f"{news.mention} at **11:00** (UTC), and pings {role.mention}" in changed.text
    await announce(room)
    assert role.mention in posts(mod.at(news))[0].text


@pytest.mark.parametrize("also", [{}, {"hour": 10}])
async def test_ping_false_stops_the_pings_and_an_old_button_brings_them_back(room, mod, role, also):
    await mod.slash("announce", role=role)
    assert "pings nobody" in (await mod.slash("announce", ping=False, **also)).text
    await announce(room)
    assert "<@&" not in posts(mod)[0].text
    assert f"pings {role.mention}" in (await mod.tap_id(f"announce-role:{role.id}")).text


async def test_off_false_turns_it_on_and_ping_false_does_not(mod, role):
    assert "**09:00**" in (await mod.slash("announce", off=False)).text
    before = await mod.slash("announce", hour=23, role=role)
    await mod.slash("announce", off=True)
    assert (await mod.slash("announce", off=False)).text == before.text
    await mod.slash("announce", off=True)
    quiet = (await mod.slash("announce", ping=False)).text
    assert ("is off" in quiet, "ping nobody" in quiet) == (True, True)


async def test_options_that_contradict_each_other_change_nothing_and_say_why(mod, role):
    before = await mod.slash("announce", hour=23)
    for options, words in [
        ({"off": True, "hour": 0}, "`off:True` alone"),
        ({"off": True, "role": role}, "`off:True` alone"),
        ({"off": True, "ping": False}, "`off:True` alone"),
        ({"role": role, "ping": False}, "either `role`"),
        ({"ping": True}, "no role to ping"),
    ]:
        assert words in (await mod.slash("announce", **options)).text
        assert (await mod.slash("announce")).text == before.text


async def test_a_deleted_role_does_not_stand_in_the_way_of_a_new_hour(room, mod, role):
    await mod.slash("announce", role=role)
    room.env.backend.delete_role(room.server.id, role.id)
    changed = (await mod.slash("announce", hour=11)).text
    assert ("**11:00**" in changed, "`ping:False`" in changed) == (True, True)


async def test_its_buttons_serve_only_those_who_may_manage_the_server(room, mod, ann, role):
    await mod.slash("announce", hour=9)
    assert "Manage Server" in (await ann.tap_id(f"announce-role:{role.id}")).text
    await mod.slash("announce", off=True)
    assert "Manage Server" in (await ann.tap_id("announce-on")).text
    assert "is off" in (await mod.tap_id(f"announce-role:{role.id}")).text


@pytest.mark.parametrize("warning", ["has been deleted", "I can't ping Players"])
async def test_a_role_that_can_no_longer_be_pinged_is_left_out_with_a_warning(
    room, mod, role, warning
):
    deny = {room.server.me: discord.PermissionOverwrite(mention_everyone=False)}
    mod = mod.at(room.server.create_text_channel("news", overwrites=deny))
    await mod.slash("announce", role=role)
    if "deleted" in warning:
        room.env.backend.delete_role(room.server.id, role.id)
    else:
        room.env.backend.edit_role(room.server.id, role.id, {"mentionable": False})
    assert warning in (await mod.slash("announce")).text
    await announce(room)
    (post,) = posts(mod)
    assert "<@&" not in post.text
    assert "I can't ping the role" in post.text


async def test_a_channel_that_the_bot_cannot_view_is_mentioned_and_not_named(room, mod):
    deny = {room.server.me: discord.PermissionOverwrite(view_channel=False)}
    hidden = room.server.create_text_channel("___hidden___", overwrites=deny)
    refusal = (await mod.slash("announce", channel=hidden)).text
    assert f"I can't post in {hidden.mention} without View Channel" in refusal
    assert "hidden" not in refusal


@pytest.fixture
def unreadable_option(room):
    """SimCord counts one as an error of the bot's, though it is answered."""
    yield
    assert all(isinstance(it, discord.app_commands.TransformerError) for it in room.env.errors)
    room.env.raise_errors = lambda: None


@pytest.mark.usefixtures("unreadable_option")
async def test_a_channel_that_the_bot_was_never_told_of_is_not_named(room, mod, monkeypatch):
    hidden = room.server.create_text_channel("___hidden___")
    await room.env.settle()
    monkeypatch.setattr(discord.Guild, "get_channel", lambda *_: None)
    refusal = (await mod.slash("announce", channel=hidden)).text
    assert "I can't see that channel" in refusal


@pytest.mark.usefixtures("unreadable_option")
@pytest.mark.parametrize("with_channel", [False, True])
async def test_a_server_that_has_only_the_commands_gets_a_link_to_add_the_bot(
    room, mod, with_channel, monkeypatch
):
    await room.env.settle()
    monkeypatch.setattr(room.app.client, "get_guild", lambda _: None)
    monkeypatch.setattr(discord.Guild, "get_channel", lambda *_: None)
    options = {"channel": room.channel} if with_channel else {"hour": 9}
    answer = await mod.slash("announce", **options)
    assert "[Add me](<https://discord.com/oauth2/authorize?" in answer.text
    assert f"guild_id={room.server.id}" in answer.text
    assert "scope=bot" in answer.text
