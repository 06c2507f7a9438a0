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
