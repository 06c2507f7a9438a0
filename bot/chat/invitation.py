"""The link that adds the bot to a server."""

import discord

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_url(application_id: int, server_id: int | None = None) -> str:
    server = discord.Object(server_id) if server_id else discord.utils.MISSING
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS, guild=server)
