"""`/announce`, by which a server's managers arrange its daily post, and the post's own button."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

import discord

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.daily_post.servers import may_ping
from bot.chat.invitation import invite_url
from bot.chat.message import Button, Message
from bot.chat.screens import reviewing
from bot.chat.text import moment, plain
from bot.play import announcing
from bot.store.records import Announcement, Post
from solitaire.errors import Refusal

DEFAULT_HOUR = 9
_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages"}
_OFF = "The daily post is off. Turn it on with `/announce` and a channel, an hour or a role."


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


async def announce(call: Call, options: Options) -> None:
    await call.reply.send(_not_joined(call) or await _announce(call, options))


async def unseen_channel(call: Call) -> None:
    """For a channel that Discord hasn't told the bot about, and whose name it may be hiding."""
    unseen = "I can't see that channel. Allow me View Channel there, then run `/announce` again."
    await call.reply.send(_not_joined(call) or Message(unseen))


@control("announce-role:{role_id}")
async def keep_role(call: Call, role_id: int) -> None:
    """The button is on replies that the second release sent."""
    await call.reply.edit(_not_joined(call) or await _keep_role(call, role_id))


@control("announce-on")
async def turn_on(call: Call) -> None:
    await call.reply.edit(_not_joined(call) or await _turn_on(call))


@control("review-mine:{day}")
async def review_mine(call: Call, day: int) -> None:
    """`day` is a date's ordinal."""
    turn = await announcing.attempt_on(call.house, call.visitor.id, date.fromordinal(day))
    await reviewing.review(call, turn)


async def _announce(call: Call, options: Options) -> Message:
    server = _managed_server(call)
    earlier = await announcing.last_arranged(call.house, server.id)
    role_id = options.role.id if options.role else earlier.role_id if earlier else None
    if problem := _contradiction(options, role_id):
        return Message(f"I changed nothing. {problem}")
    if options.off:
        await announcing.cancel(call.house, server.id)
    elif options.arranges or options.off is False:
        channel = options.channel or _usual_channel(call, server, earlier)
        if obstacle := _obstacle(channel, options.role):
            return Message(obstacle)
        usual_hour = earlier.hour if earlier else DEFAULT_HOUR
        hour = usual_hour if options.hour is None else options.hour
        pinged_id = None if options.ping is False else role_id
        await announcing.arrange(call.house, Announcement(server.id, channel.id, hour, pinged_id))
    elif options.ping is False:
        await announcing.stop_pinging(call.house, server.id)
    return await _arrangement(call, server)


def _contradiction(options: Options, role_id: int | None) -> str | None:
    if options.off and (options.arranges or options.ping is not None):
        return "Use `off:True` alone to stop the post, or leave it out to change the post."
    if options.role and options.ping is False:
        return "Use either `role` to ping that role, or `ping:False` to ping nobody."
    if options.ping and role_id is None:
        return "There is no role to ping. Name one with `role`."
    return None


async def _keep_role(call: Call, role_id: int) -> Message:
    server = _managed_server(call)
    if (role := server.get_role(role_id)) is None:
        raise Refusal("That role has been deleted. Name another with /announce.")
    if found := await announcing.find(call.house, server.id):
        channel = _usual_channel(call, server, found)
        if obstacle := _obstacle(channel, role):
            return Message(obstacle)
        await announcing.arrange(
            call.house, Announcement(server.id, channel.id, found.hour, role_id)
        )
    return await _arrangement(call, server)


async def _turn_on(call: Call) -> Message:
    """Just as it was. The answer warns of whatever has broken since."""
    server = _managed_server(call)
    if found := await announcing.last_arranged(call.house, server.id):
        await announcing.arrange(call.house, replace(found, off=False, failures=0, refused_on=None))
    return await _arrangement(call, server)


def _not_joined(call: Call) -> Message | None:
    if call.server:
        return None
    link = invite_url(call.interaction.application_id, call.interaction.guild_id)
    return Message(
        f"A daily post needs me to be a member of the server. [Add me to it](<{link}>) first."
    )


def _managed_server(call: Call) -> discord.Guild:
    server = call.server
    if server is None or server.unavailable:
        raise Refusal("Discord can't tell me about this server just now. Please try again soon.")
    # Checked here as well as by Discord, since a server can open any command to anyone.
    if not call.interaction.permissions.manage_guild:
        raise Refusal("Only members with the Manage Server permission can set up the daily post.")
    return server


def _usual_channel(
    call: Call, server: discord.Guild, earlier: Announcement | None
) -> discord.TextChannel:
    channel = server.get_channel((earlier.channel_id if earlier else call.visitor.channel_id) or 0)
    if isinstance(channel, discord.TextChannel):
        return channel
    if earlier:
        raise Refusal("The daily post's channel is gone, or hidden from me. Choose another.")
    raise Refusal("Choose a text channel for the daily post.")


def _obstacle(channel: discord.abc.GuildChannel, role: discord.Role | None) -> str | None:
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


async def _arrangement(call: Call, server: discord.Guild) -> Message:
    found = await announcing.last_arranged(call.house, server.id)
    if found is None:
        return Message(_OFF)
    at = f"<#{found.channel_id}> at **{found.hour:02}:00** ({call.house.calendar.zone.key})"
    role = server.get_role(found.role_id or 0)
    pinged = role.mention if role else "nobody"
    if found.off:
        again = Button("Turn it on again", turn_on.id())
        return Message(
            f"The daily post is off. It is set for {at}, and to ping {pinged}.", [[again]]
        )
    lines = [f"The daily post goes to {at}, and pings {pinged}."]
    lines += [f"⚠️ {warning}" for warning in _warnings(server, found, role)]
    if post := await announcing.todays_post(call.house, server.id):
        lines.append(_no_second_post(post))
    if found.failures >= announcing.MOST_FAILURES:
        lines.append("I've stopped trying. Run `/announce` with `off:False` to start again.")
    else:
        lines.append(f"The next is {moment(await announcing.next_post_at(call.house, found))}.")
    return Message("\n".join(lines))


def _warnings(server: discord.Guild, found: Announcement, role: discord.Role | None) -> list[str]:
    warnings = []
    if found.failures:
        warnings.append("Discord refused my last post. `/announce off:False` sends it again.")
    if found.role_id and role is None:
        warnings.append("Its role has been deleted. Name another, or use `ping:False`.")
    if (channel := server.get_channel(found.channel_id)) is None:
        warnings.append("That channel is gone, or hidden from me.")
    elif obstacle := _obstacle(channel, role):
        warnings.append(obstacle)
    elif not channel.permissions_for(server.me).attach_files:
        warnings.append("Without Attach Files there, the post has no picture of the puzzle.")
    return warnings


def _no_second_post(post: Post) -> str:
    if post.message_id or post.digest:
        return f"Today's went out in <#{post.channel_id}>, and there is only one a day."
    return (
        f"I sent today's to <#{post.channel_id}>, and Discord hasn't confirmed it. "
        "I try again only for the first two minutes, since a later try could make two."
    )
