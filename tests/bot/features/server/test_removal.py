"""A server that removes the bot is forgotten, and no other."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.features.daily_post import service as daily_post
from bot.features.server import service as server
from bot.games.users import User, ensure_player
from bot.store import players, servers, streaks
from bot.store.records.servers import Announcement
from tests.support.posts import after, announce, manager, posts
from tests.support.room import open_room

FORMAT_1 = Path(__file__).parents[2] / "store" / "format_1.sql"
ON_SHARD_0, ON_SHARD_1 = 10 << 22, 11 << 22


async def kept(room, server_id, player_id=1):
    """Whether each of these is stored: the announcement, today's post, and a nickname."""
    async with room.services.database.reading() as db:
        _, membership = await players.find(db, player_id, server_id)
    announcement, post, _ = await daily_post.schedule_of(room.services, server_id)
    return tuple(it is not None for it in (announcement, post, membership))


async def days_played(room):
    async with room.services.database.reading() as db:
        return await streaks.days_played_in(db, room.server.id)


async def joined(room):
    async with room.services.database.reading() as db:
        return await servers.joined(db)


async def play_in(room, server_id):
    async with room.services.database.writing() as db:
        await ensure_player(room.services, db, User(1, "Cy", server_id=server_id, nickname="Nick"))


async def joined_before_a_restart(room, server_id, bot_id):
    await server.note_present(room.services, {server_id}, bot_id)
    await daily_post.arrange(room.services, Announcement(server_id, server_id, hour=23))
    await play_in(room, server_id)


async def test_removing_the_bot_deletes_the_post_and_nicknames_but_no_game(room, ann):
    await manager(room).slash("announce", hour=9)
    await announce(room)
    await ann.score(1)
    assert await kept(room, room.server.id, ann.id) == (True, True, True)
    assert await days_played(room)
    room.env.backend.remove_guild(room.server.id)
    await room.env.settle()
    assert await kept(room, room.server.id, ann.id) == (False, False, False)
    assert len(await ann.games()) == 1
    assert await days_played(room) == set()


async def test_a_server_in_an_outage_is_kept_and_its_post_waits(room, ann):
    await manager(room).slash("announce", hour=9)
    await ann.score(1)
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.server.id), "unavailable": True})
    await room.env.settle()
    await announce(room)
    assert await kept(room, room.server.id, ann.id) == (True, False, True)
    room.app.client.get_guild(room.server.id).unavailable = False
    await after(room, minutes=1)
    assert len(posts(ann)) == 1


async def test_a_server_that_removed_the_first_release_is_forgotten_after_the_upgrade(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.executescript(FORMAT_1.read_text(encoding="utf-8"))
    async with open_room(f"sqlite:///{tmp_path}/games.db", "2026-03-01T12:00Z") as room:
        pinging, other = sorted(await joined(room))
        wish, post, _ = await daily_post.schedule_of(room.services, pinging)
        assert post.role_id == wish.role_id
        await announce(room)
        assert await kept(room, pinging) == await kept(room, other) == (False, False, False)


async def test_a_server_that_removed_the_bot_while_it_was_down_is_forgotten(room):
    await joined_before_a_restart(room, ON_SHARD_0, room.app.client.user.id)
    await announce(room)
    assert await kept(room, ON_SHARD_0) == (False, False, False)
    assert await joined(room) == {room.server.id: room.app.client.user.id}


async def test_nothing_is_forgotten_before_discord_has_listed_the_servers(room, monkeypatch):
    await joined_before_a_restart(room, ON_SHARD_0, room.app.client.user.id)
    monkeypatch.setattr(room.app.client, "is_ready", lambda: False)
    await announce(room)
    assert await kept(room, ON_SHARD_0) == (True, False, True)


async def test_a_process_forgets_only_the_servers_of_its_own_shards(room, monkeypatch):
    for server_id in (ON_SHARD_0, ON_SHARD_1):
        await joined_before_a_restart(room, server_id, room.app.client.user.id)
    monkeypatch.setattr(room.app.client, "shard_count", 2)
    monkeypatch.setattr(room.app.client, "shard_ids", [0])
    await after(room, hours=11)
    assert await kept(room, ON_SHARD_0) == (False, False, False)
    assert await kept(room, ON_SHARD_1) == (True, False, True)


async def test_a_start_with_another_bots_token_forgets_nothing(room):
    await joined_before_a_restart(room, ON_SHARD_0, bot_id=room.app.client.user.id + 1)
    await announce(room)
    assert await kept(room, ON_SHARD_0) == (True, False, True)


async def test_nicknames_from_a_user_install_are_kept_while_a_board_lists_them(room):
    await play_in(room, ON_SHARD_0)
    for days, nickname in [(90, True), (1, False)]:
        await after(room, days=days)
        await server.forget_absent_members(room.services)
        assert await kept(room, ON_SHARD_0) == (False, False, nickname)
