"""What `/announce` says about a server's settings, and about what is wrong with them."""

from typing import NamedTuple

import discord

from bot.chat.ids import Id
from bot.chat.text import plain
from bot.store.records.servers import Announcement, Post

_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages"}
OFF = "The daily post is off. Turn it on with `/announce` and a channel, an hour or a role."


KEEP_ROLE = Id[int]("announce-role")
TURN_ON = Id[()]("announce-on")


class Options(NamedTuple):
    """What was given to `/announce`. Whatever is None stays as it was."""

    channel: discord.TextChannel | None
    hour: int | None
    role: discord.Role | None
    off: bool | None
    ping: bool | None

    @property
    def arranges(self) -> bool:
        return bool(self.channel or self.role) or self.hour is not None


def may_ping(role: discord.Role, channel: discord.abc.GuildChannel) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


def contradiction(options: Options, role_id: int | None) -> str | None:
    if options.off and (options.arranges or options.ping is not None):
        return "Use `off:True` alone to stop the post, or leave it out to change the post."
    if options.role and options.ping is False:
        return "Use either `role` to ping that role, or `ping:False` to ping nobody."
    if options.ping and role_id is None:
        return "There is no role to ping. Name one with `role`."
    return None


def obstacle_in(channel: discord.abc.GuildChannel, role: discord.Role | None) -> str | None:
    """It mentions the channel, since the bot isn't told the name of one that it can't view."""
    allowed = channel.permissions_for(channel.guild.me)
    if missing := [label for name, label in _NEEDED.items() if not getattr(allowed, name)]:
        return (
            f"I can't post in {channel.mention} without {', '.join(missing)}. "
            "Allow me that there, then run `/announce` again."
        )
    if role and role.is_default():
        return "I never ping everyone. Make a role that players can choose to have."
    if role and not may_ping(role, channel):
        return (
            f"I can't ping {plain(role.name)}. In that role's settings, allow anyone to "
            "mention it, then run `/announce` again."
        )
    return None


def warnings_for(
    server: discord.Guild, found: Announcement, role: discord.Role | None
) -> list[str]:
    warnings = []
    if found.failures:
        warnings.append("Discord refused my last post. `/announce off:False` sends it again.")
    if found.role_id and role is None:
        warnings.append("Its role has been deleted. Name another, or use `ping:False`.")
    if (channel := server.get_channel(found.channel_id)) is None:
        warnings.append("That channel is gone, or hidden from me.")
    elif obstacle := obstacle_in(channel, role):
        warnings.append(obstacle)
    elif not channel.permissions_for(server.me).attach_files:
        warnings.append("Without Attach Files there, the post has no picture of the puzzle.")
    return warnings


def no_second_post(post: Post) -> str:
    if post.message_id or post.digest:
        return f"Today's went out in <#{post.channel_id}>, and there is only one a day."
    return (
        f"I sent today's to <#{post.channel_id}>, and Discord hasn't confirmed it. "
        "I try again only for the first two minutes, since a later try could make two."
    )
