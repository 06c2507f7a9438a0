"""`/announce`: a server's managers choose where and when its daily post appears."""

import discord

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.text import moment
from bot.play import announcing
from bot.store.records import Announcement
from solitaire.errors import Refusal

DEFAULT_HOUR = 9
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
}
_OFF = "The daily post is off. Turn it on with `/announce` and a channel, an hour or a role."


async def announce(
    call: Call,
    channel: discord.TextChannel | None,
    hour: int | None,
    role: discord.Role | None,
    off: bool,
) -> None:
    server = _managed_server(call.interaction)
    if off:
        await announcing.cancel(call.house, server.id)
    elif channel or role or hour is not None:
        earlier = await announcing.find(call.house, server.id)
        channel = channel or _usual_channel(call, server, earlier)
        _check_permissions(channel, role)
        if hour is None:
            hour = earlier.hour if earlier else DEFAULT_HOUR
        wish = Announcement(server.id, channel.id, hour, role.id if role else None)
        await announcing.arrange(call.house, wish)
    await call.reply.send(Message(await _arrangement(call, server.id)))


def _managed_server(interaction: discord.Interaction) -> discord.Guild:
    # Not interaction.guild, which is a stub where only the player has installed the app.
    server = interaction.client.get_guild(interaction.guild_id or 0)
    if server is None or server.unavailable:
        raise Refusal("A daily post needs me to be a member of the server. Add me to it first.")
    # Checked here as well as by Discord, since a server can open any command to anyone.
    if not interaction.permissions.manage_guild:
        raise Refusal("Only members with the Manage Server permission can set up the daily post.")
    return server


def _usual_channel(
    call: Call, server: discord.Guild, earlier: Announcement | None
) -> discord.TextChannel:
    for channel_id in (earlier and earlier.channel_id, call.visitor.channel_id):
        if isinstance(channel := server.get_channel(channel_id or 0), discord.TextChannel):
            return channel
    raise Refusal("Choose a text channel for the daily post.")


def _check_permissions(channel: discord.TextChannel, role: discord.Role | None) -> None:
    allowed = channel.permissions_for(channel.guild.me)
    if missing := [label for name, label in _NEEDED.items() if not getattr(allowed, name)]:
        raise Refusal(
            f"I can't post in #{channel.name} without {', '.join(missing)}. "
            "Allow me that there, then run /announce again."
        )
    if role and role.is_default():
        raise Refusal("I never ping everyone. Make a role that players can choose to have.")
    if role and not role.mentionable and not allowed.mention_everyone:
        raise Refusal(
            f"I can't ping {role.name}. In that role's settings, allow anyone to mention it, "
            "then run /announce again."
        )


async def _arrangement(call: Call, server_id: int) -> str:
    found = await announcing.find(call.house, server_id)
    if found is None:
        return _OFF
    ping = f"pings <@&{found.role_id}>" if found.role_id else "pings nobody"
    lines = [
        f"The daily post goes to <#{found.channel_id}> at **{found.hour:02}:00** "
        f"({call.house.calendar.zone.key}), and {ping}."
    ]
    if found.failures:
        lines.append(
            "⚠️ Discord refused my last post: the channel is gone, or I lack one of "
            f"{', '.join(_NEEDED.values())} there."
        )
    if found.failures >= announcing.MOST_FAILURES:
        lines.append("I've stopped trying. Run `/announce` with a channel to start again.")
    else:
        lines.append(f"The next is {moment(await announcing.next_post_at(call.house, found))}.")
    return "\n".join(lines)
