"""Setting up a server's daily post, and finding the posts."""

import discord

from tests.room import Player, Screen


def manager(room, server=None, channel=None):
    server, channel = server or room.server, channel or room.channel
    role = server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return Player(room, server.add_member(room.env.create_user("mod"), roles=[role]), channel)


def posts(player):
    history = player.channel.history()
    return [Screen(player, it) for it in history if it.content.startswith("**The Forty Thieves")]


def edits(room):
    """The bot's requests to edit a post, refused or not."""
    return [it for it in room.env.http_requests if it.method == "PATCH" and "/channels/" in it.path]


async def announce(room):
    """Let the announcer catch up, and spare it the search for the day's puzzle."""
    await room.set_puzzle()
    await room.announce()


async def after(room, **span):
    room.clock.advance(**span)
    await announce(room)


def intercept(room, monkeypatch, method, channel, trouble):
    """Await `trouble` ahead of such requests, for what SimCord can't do. Lists their times."""
    http, times = room.app.client.http, []
    request = http.request

    async def troubled(route, **options):
        if (route.method, route.channel_id) == (method, channel.id):
            times.append(room.clock.now)
            await trouble()
        return await request(route, **options)

    monkeypatch.setattr(http, "request", troubled)
    return times
