"""Asks Discord who is in a server. Without a privileged intent, it tells of one at a time."""

from collections.abc import Awaitable, Callable, Collection

import discord

from bot.chat.failures import Code
from bot.chat.pacing import Requests


async def find_member(
    requests: Requests, server: discord.Guild, user_id: int
) -> discord.Member | None:
    """Return None for someone who has left the server, or has been banned from it."""
    try:
        return await requests.make(lambda: server.fetch_member(user_id))
    except discord.NotFound as error:
        if error.code not in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER):
            raise
        return None


async def drop_leavers(
    requests: Requests,
    server: discord.Guild,
    leaders: Callable[[], Awaitable[Collection[int]]],
    drop: Callable[[int], Awaitable[None]],
) -> None:
    """Drop each of the leaders who has left, and then check those who take their places."""
    asked: set[int] = set()
    dropped = True
    while dropped:
        dropped = False
        for user_id in set(await leaders()) - asked:
            asked.add(user_id)
            if await find_member(requests, server, user_id) is None:
                await drop(user_id)
                dropped = True


def may_give(member: discord.Member, role: discord.Role) -> bool:
    """Say whether a member has the permission and the rank that Discord asks for.

    An interaction's own permissions won't do. In a channel, Manage Roles means something else.
    """
    outranks = member.id == role.guild.owner_id or member.top_role > role
    return member.guild_permissions.manage_roles and outranks
