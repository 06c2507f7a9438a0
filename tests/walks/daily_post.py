"""Visits the daily post, open and closed, and each answer of `/announce`."""

from datetime import date

import discord

from tests.support.posts import after, announce, manager, played
from tests.support.servers import open_command
from tests.walks.leaderboards import add_crowd


async def walk(room):
    mod, ann = manager(room), room.player("Ann")
    role = room.server.create_role("Cy", mentionable=True)
    shut = discord.PermissionOverwrite(view_channel=False, send_messages=False)
    bare = discord.PermissionOverwrite(attach_files=False, mention_everyone=False)
    shut, bare = (
        room.server.create_text_channel("news", overwrites={room.server.me: it})
        for it in (shut, bare)
    )
    await open_command("announce", ann)
    await ann.slash("announce")
    for options in [
        {},
        {"ping": True},
        {"off": True, "hour": 0},
        {"role": role, "ping": False},
        {"channel": shut},
        {"role": room.server.default_role},
        {"channel": bare, "role": room.server.create_role("Di")},
        {"channel": bare},
        {"off": True},
        {"channel": room.channel, "role": role},
        {"off": True},
        {"off": False},
    ]:
        await mod.slash("announce", **options)

    await played(ann, cards=2)
    await played(ann, tries=1)
    await played(room.player("Bob"), tries=1)
    await room.new_day("2026-04-01T12:00Z")
    await add_crowd(room, room.services.calendar.today())
    await announce(room)
    room.env.backend.delete_role(room.server.id, role.id)
    await mod.slash("announce")
    await after(room, days=1)

    await played(ann, date(2026, 4, 5), tries=1)
    await room.new_day("2026-04-06T12:00Z")  # A Monday.
    await announce(room)

    room.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await after(room, days=1)
    await mod.slash("announce")
    room.env.backend.delete_channel(room.channel.id)
    await mod.at(bare).slash("announce")
    await mod.at(bare).slash("announce", hour=1)
