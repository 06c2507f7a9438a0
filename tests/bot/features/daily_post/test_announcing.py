"""A server's daily post, and the habit that it serves."""

from unittest.mock import Mock

import aiohttp
import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.start_buttons import DAILY
from bot.features.daily_post import service as daily_post
from bot.store.records.jobs import Work
from bot.store.records.servers import Announcement
from tests.support.posts import (
    after,
    announce,
    due_jobs,
    edits,
    intercept,
    manager,
    march,
    played,
    posts,
)
from tests.support.room import open_room


async def allow(room, **permissions):
    """Change what the bot may do in the room's channel."""
    allowed, denied = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(room.server.me.id, OverwriteType.MEMBER, allowed.value, denied.value)
    room.env.backend.set_overwrite(room.channel.id, overwrite)
    await room.env.settle()


async def test_three_players_over_three_days_that_cross_a_months_end(room, ann, bob):
    cat = room.player("Cat")
    for player in (ann, bob, cat):
        await played(player, *march(3))
    await room.new_day("2026-03-30T08:00Z")
    await manager(room).slash("announce", hour=9)
    await announce(room)
    assert posts(ann) == []

    room.clock.set("2026-03-30T09:00Z")
    await announce(room)
    (post,) = posts(ann)
    assert (await post.tap(DAILY.label)).private
    for player, cards in [(ann, 3), (bob, 3), (cat, 5)]:
        await player.score(cards)

    await room.new_day("2026-03-31T09:00Z")
    await announce(room)
    assert (
        "**Game · 30 Mar** · 3 played, 0 won\n"
        "🥇 Cat · **2,500 points**\n"
        "🥈 Ann · **1,500 points** by move 34\n🥈 Bob · **1,500 points** by move 34"
    ) in posts(ann)[1].text
    await ann.score(4)
    await bob.score(1)
    await cat.slash("daily")  # Looking is not playing.

    await room.new_day("2026-04-01T15:00Z")  # The bot was down at nine.
    await announce(room)
    assert len(posts(ann)) == 3
    assert "champion of March:** Ann · **3,500 points**" in posts(ann)[2].text

    await room.new_day("2026-04-02T09:00Z")
    await announce(room)
    assert ["champion" in post.text for post in posts(ann)] == [False, False, True, False]


async def test_a_post_at_midnight_waits_for_the_month_to_close(room, ann):
    await room.new_day("2026-03-31T12:00Z")
    await manager(room).slash("announce", hour=0)
    await announce(room)
    await played(ann)
    await ann.score(1)
    await room.new_day("2026-04-01T00:00Z")
    await announce(room)
    assert "🏁" not in posts(ann)[1].text
    room.clock.set("2026-04-01T01:00Z")
    await announce(room)
    assert "Game · 31 Mar** · 1 played, 0 won\n🥇 Ann" in posts(ann)[1].text
    await room.new_day("2026-04-02T00:00Z")
    await announce(room)
    assert ["champion of March" in post.text for post in posts(ann)] == [False, False, True]


async def test_the_standings_follow_play_but_are_edited_at_most_once_a_minute(room, ann):
    await manager(room).slash("announce", hour=12)
    await announce(room)
    await ann.score(1)
    room.clock.advance(seconds=55)
    await announce(room)
    assert "Ann" not in posts(ann)[0].text
    room.clock.advance(seconds=5)
    await announce(room)
    assert "Ann · **500 points**" in posts(ann)[0].text
    await ann.move("d")
    room.clock.advance(minutes=5)
    await announce(room)
    assert len(edits(room)) == 1


async def test_a_deleted_player_is_taken_off_posts_old_and_new(room, ann):
    await manager(room).slash("announce", hour=0)
    await ann.score(1)
    for day in (10, 11, 15):
        await room.new_day(f"2026-03-{day}T13:00Z")
        await announce(room)
    assert ["Ann" in post.text for post in posts(ann)] == [True, True, False]
    await (await (await ann.slash("settings")).tap("Delete my data")).tap("Yes, delete everything")
    room.clock.advance(minutes=1)
    await announce(room)
    assert not any("Ann" in post.text for post in posts(ann))


async def test_only_the_chosen_role_is_ever_pinged(room):
    role = room.server.create_role("Players", mentionable=True)
    await room.player("@everyone").score(1)
    mod = manager(room)
    assert (
        "never ping everyone" in (await mod.slash("announce", role=room.server.default_role)).text
    )
    await mod.slash("announce", role=role)
    await announce(room)
    (request,) = [it for it in room.env.http_requests if it.path.endswith("/messages")]
    assert request.json["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert role.mention in request.json["content"]
    (naming,) = edits(room)
    assert "everyone" in naming.json["content"]
    assert naming.json["allowed_mentions"] == request.json["allowed_mentions"]


async def test_changing_the_hour_or_turning_it_off_and_on_makes_no_second_post(room):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    await announce(room)
    assert "is off" in (await mod.slash("announce", off=True)).text
    assert "**11:00** (UTC)" in (await mod.slash("announce", hour=11)).text
    await announce(room)
    assert len(posts(mod)) == 1


async def test_a_missing_permission_is_told_to_whoever_sets_it_up(room):
    deny = discord.PermissionOverwrite(send_messages=False)
    shut = room.server.create_text_channel("news", overwrites={room.server.me: deny})
    mod = manager(room)
    assert "without Send Messages." in (await mod.slash("announce", channel=shut)).text
    assert "is off" in (await mod.slash("announce")).text


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_a_permission_lost_later_is_told_and_the_post_follows_its_return(room, permission):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    await allow(room, **{permission: False})
    await announce(room)
    assert posts(mod) == []
    assert f"without {permission.replace('_', ' ').title()}" in (await mod.slash("announce")).text
    assert "says what's wrong" in (await mod.slash("server")).text
    await allow(room, **{permission: True})
    assert "⚠️" not in (await mod.slash("announce", off=False)).text
    await announce(room)
    assert len(posts(mod)) == 1


async def test_only_those_who_may_manage_the_server_can_set_it_up(room, ann):
    (command,) = [it for it in await room.app.client.tree.fetch_commands() if it.name == "announce"]
    room.server.set_command_permissions(command, {ann.actor: True})
    assert "Manage Server" in (await ann.slash("announce", hour=9)).text
    await announce(room)
    assert posts(ann) == []


@pytest.mark.parametrize(("status", "code", "tries"), [(404, 10003, 1), (403, 50013, 3)])
async def test_a_refused_post_stops_no_other_and_is_not_tried_for_ever(room, status, code, tries):
    broken, working = manager(room), manager(room, *room.add_server())
    for mod in (broken, working):
        await mod.slash("announce", hour=9)
    path = f"/channels/{broken.channel.id}/messages"
    room.env.inject_error("POST", path, status=status, code=code, times=None)
    for day in range(10, 15):
        room.clock.set(f"2026-03-{day}T12:00Z")
        await announce(room)
        await announce(room)
    assert len(posts(working)) == 5
    assert sum(it.path == path for it in room.env.http_requests) == tries
    assert "I've stopped trying" in (await broken.slash("announce")).text


@pytest.mark.parametrize(("seconds", "posted"), [(5, 1), (110, 1), (121, 0)])
async def test_an_unconfirmed_post_is_sent_again_only_while_its_nonce_holds(room, seconds, posted):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    room.env.inject_error("POST", "/channels/*/messages", status=500)
    await announce(room)
    await after(room, seconds=seconds)
    await after(room, seconds=5)
    assert len(posts(mod)) == posted
    sent = [it.json for it in room.env.http_requests if it.path.endswith("/messages")]
    assert {(it["nonce"], it["enforce_nonce"]) for it in sent} == {(sent[0]["nonce"], True)}
    await after(room, days=1)
    assert len(posts(mod)) == posted + 1


@pytest.mark.parametrize("turned_off", [False, True])
async def test_a_post_that_a_kill_cut_short_is_sent_after_a_quick_restart(room, turned_off):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    await room.set_puzzle()
    assert await daily_post.claim(
        room.services, await daily_post.schedule_of(room.services, room.server.id), ping=False
    )
    await mod.slash("announce", off=turned_off)
    await after(room, seconds=61)
    assert len(posts(mod)) == (not turned_off)


@pytest.mark.parametrize(
    ("zone", "hour", "due"),
    [
        ("America/Nuuk", 23, "2026-03-29T00:00Z"),  # 28 March ends at 23:00.
        ("America/Nuuk", 0, "2026-03-29T01:00Z"),
        ("Europe/Berlin", 2, "2026-03-29T01:00Z"),
        ("Europe/Berlin", 23, "2026-03-29T21:00Z"),
    ],
)
async def test_an_hour_that_a_change_of_clocks_skips_has_its_post_that_day(
    migrated_url, zone, hour, due
):
    async with open_room(migrated_url, due, timezone=zone) as room:
        day, mod = room.services.calendar.today(), manager(room)
        await daily_post.arrange(room.services, Announcement(room.server.id, room.channel.id, hour))
        await announce(room)
        assert [f"for {day.day} Mar" in it.text for it in posts(mod)] == [True]


async def test_a_post_that_could_not_leave_goes_out_when_discord_is_back(room, monkeypatch):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    outage = aiohttp.ClientConnectorError(Mock(), OSError("no route"))
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", Mock(side_effect=outage))
        await announce(room)
    assert posts(mod) == []
    await after(room, minutes=10)
    assert len(posts(mod)) == 1


async def test_one_refused_edit_does_not_freeze_the_standings(room, ann):
    await manager(room).slash("announce", hour=9)
    await announce(room)
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await ann.score(1)
    for _ in range(2):
        await ann.move("d")
        room.clock.advance(minutes=1)
        await announce(room)
    assert len(edits(room)) == 2
    assert "Ann" in posts(ann)[0].text


async def test_a_new_channel_need_not_wait_out_the_old_ones_rate_limit(room, monkeypatch):
    async def limited():
        raise discord.RateLimited(20 * 60)

    mod, other = manager(room), room.server.create_text_channel("news")
    await mod.slash("announce", hour=9)
    intercept(room, monkeypatch, "POST", room.channel, limited)
    await announce(room)
    await mod.slash("announce", channel=other)
    await announce(room)
    assert (len(posts(mod)), len(posts(mod.at(other)))) == (0, 1)


async def test_a_post_moves_to_its_new_channel_tomorrow_and_the_old_one_is_kept_up(room, ann):
    mod, other = manager(room), room.server.create_text_channel("news")
    await mod.slash("announce", hour=9)
    await announce(room)
    assert "only one a day" in (await mod.slash("announce", channel=other)).text
    await ann.score(1)
    await after(room, minutes=1)
    assert posts(mod.at(other)) == []
    await after(room, days=1)
    ((old,), (new,)) = posts(mod), posts(mod.at(other))
    assert ("Ann" in old.text, "Closed." in old.text, "for 11 Mar" in new.text) == (True,) * 3


async def test_a_post_keeps_its_hour_when_the_time_zone_is_changed(migrated_url):
    async with open_room(migrated_url, "2026-03-10T05:00Z") as room:
        await daily_post.arrange(room.services, Announcement(1, 1, hour=9))
    async with open_room(migrated_url, "2026-03-10T08:00Z", timezone="Europe/Berlin") as room:
        assert await due_jobs(room.services, Work.POST) == []
        await daily_post.schedule_all(room.services)
        assert await due_jobs(room.services, Work.POST) == ["1"]
