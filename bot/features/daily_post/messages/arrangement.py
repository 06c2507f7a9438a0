"""What `/announce` says about a server's settings, and about what is wrong with them."""

from typing import NamedTuple

import discord

from bot.chat.ids import Id
from bot.chat.message import Button
from bot.chat.text import plain
from bot.languages import _
from bot.store.records.servers import Announcement, Post
from solitaire.phrases import Phrase

_NEEDED = {
    # Translators: A permission. Use Discord's own name for it.
    "view_channel": Phrase("View Channel"),
    # Translators: A permission. Use Discord's own name for it.
    "send_messages": Phrase("Send Messages"),
}

KEEP_ROLE = Id[int]("announce-role")
TURN_ON = Id[()]("announce-on")
POST_HERE = Id[()]("announce-here")
# Translators: It turns the daily post on in this channel. It is alone in its row: 30 letters.
POST_HERE_BUTTON = Button(Phrase.button_label("Post here every day"), POST_HERE())


class Options(NamedTuple):
    """What was given to `/announce`. Whatever is None stays as it was."""

    channel: discord.TextChannel | None = None
    hour: int | None = None
    role: discord.Role | None = None
    off: bool | None = None
    ping: bool | None = None

    @property
    def arranges(self) -> bool:
        return bool(self.channel or self.role) or self.hour is not None


def may_ping(role: discord.Role, channel: discord.abc.GuildChannel) -> bool:
    return role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone


def contradiction(options: Options, role_id: int | None) -> str | None:
    if options.off and (options.arranges or options.ping is not None):
        return _("Use `off:True` alone to stop the post, or leave it out to change the post.")
    if options.role and options.ping is False:
        return _("Use either `role` to ping that role, or `ping:False` to ping nobody.")
    if options.ping and role_id is None:
        return _("There is no role to ping. Name one with `role`.")
    return None


def obstacle_in(channel: discord.abc.GuildChannel, role: discord.Role | None) -> str | None:
    """Say what keeps the bot from posting in a channel, or from pinging a role there."""
    # The channel is mentioned, since the bot isn't told the name of one that it can't view.
    allowed = channel.permissions_for(channel.guild.me)
    if missing := [label for name, label in _NEEDED.items() if not getattr(allowed, name)]:
        return _(
            "I can't post in {channel} without {permissions}. "
            "Allow me that there, then run `/announce` again.",
            channel=channel.mention,
            permissions=missing,
        )
    if role and role.is_default():
        return _("I never ping everyone. Make a role that players can choose to have.")
    if role and not may_ping(role, channel):
        return _(
            "I can't ping {role}. In that role's settings, allow anyone to "
            "mention it, then run `/announce` again.",
            role=plain(role.name),
        )
    return None


def warnings_for(
    server: discord.Guild, found: Announcement, role: discord.Role | None
) -> list[str]:
    warnings = []
    if found.failures:
        warnings.append(_("Discord refused my last post. `/announce off:False` sends it again."))
    if found.role_id and role is None:
        warnings.append(_("Its role has been deleted. Name another, or use `ping:False`."))
    if (channel := server.get_channel(found.channel_id)) is None:
        warnings.append(_("That channel is gone, or hidden from me."))
    elif obstacle := obstacle_in(channel, role):
        warnings.append(obstacle)
    elif not channel.permissions_for(server.me).attach_files:
        warnings.append(_("Without Attach Files there, the post has no picture of the puzzle."))
    return warnings


def no_second_post(post: Post) -> str:
    channel = f"<#{post.channel_id}>"
    if post.message_id or post.digest:
        # Translators: Today's daily post.
        return _("Today's went out in {channel}, and there is only one a day.", channel=channel)
    return _(
        "I sent today's to {channel}, and Discord hasn't confirmed it. "
        "I try again only for the first two minutes, since a later try could make two.",
        channel=channel,
    )
