"""`/announce`, by which a server's managers set up its daily post."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.message import Button, Message
from bot.chat.router import Routes
from bot.chat.text import moment
from bot.features.daily_post import service
from bot.features.daily_post.messages.arrangement import (
    KEEP_ROLE,
    POST_HERE,
    TURN_ON,
    Options,
    contradiction,
    no_second_post,
    obstacle_in,
    warnings_for,
)
from bot.games.chosen_languages import COMMUNITY
from bot.languages import _, button_label, current, say
from bot.store.records.servers import Announcement
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

DEFAULT_HOUR = 9

routes = Routes()


@routes.command("announce", "Post today's puzzle and game in this server each day")
@app_commands.describe(
    channel="Where to post",
    hour="When to post, 0 to 23, in the bot's time zone",
    role="A role to ping",
    off="True stops the posts, and False starts them again",
    ping="False stops pinging the role",
)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
async def announce(
    ctx: Context,
    channel: discord.TextChannel | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
    role: discord.Role | None = None,
    off: bool | None = None,
    ping: bool | None = None,
) -> None:
    await ctx.reply.send(await _announce(ctx, Options(channel, hour, role, off, ping)))


@routes.tap(KEEP_ROLE)
async def keep_role(ctx: Context, role_id: int) -> None:
    """Ping a role again. Only the second release sent this button."""
    server = ctx.manager().guild
    if (role := server.get_role(role_id)) is None:
        raise Refusal("That role has been deleted. Name another with /announce.")
    found = (await service.schedule_of(ctx.services, server.id)).announcement
    await ctx.reply.edit(
        await _announce(ctx, Options(role=role if found and not found.off else None))
    )


@routes.tap(TURN_ON)
async def turn_on(ctx: Context) -> None:
    """Start the post again with its old settings. The answer warns of what has broken since."""
    server = ctx.manager().guild
    if found := (await service.schedule_of(ctx.services, server.id)).announcement:
        await service.arrange(ctx.services, replace(found, off=False, failures=0, refused_on=None))
    await ctx.reply.edit(await _arrangement(ctx, server))


@routes.tap(POST_HERE)
async def post_here(ctx: Context) -> None:
    """Turn the post on in this channel, in the manager's language if the server has none."""
    server = ctx.manager().guild
    channel = _usual_channel(ctx, server, None)
    if obstacle := obstacle_in(channel, None):
        await ctx.reply.send(Message(obstacle))
        return
    if COMMUNITY not in server.features:
        await service.set_language(ctx.services, server.id, current(), unless_chosen=True)
    arranged = await _announce(ctx, Options(channel))
    how_to_change = _("Change it with `/announce`, and its language with `/server`.")
    await ctx.reply.send(replace(arranged, text=f"{arranged.text}\n{how_to_change}"))


async def _announce(ctx: Context, options: Options) -> Message:
    server = ctx.manager().guild
    earlier = (await service.schedule_of(ctx.services, server.id)).announcement
    role_id = options.role.id if options.role else earlier.role_id if earlier else None
    if problem := contradiction(options, role_id):
        return Message(say(Phrase.sentences(_("I changed nothing."), problem)))
    if options.arranges or options.off is False:
        channel = options.channel or _usual_channel(ctx, server, earlier)
        if obstacle := obstacle_in(channel, options.role):
            return Message(obstacle)
        usual_hour = earlier.hour if earlier else DEFAULT_HOUR
        hour = usual_hour if options.hour is None else options.hour
        pinged_id = None if options.ping is False else role_id
        await service.arrange(ctx.services, Announcement(server.id, channel.id, hour, pinged_id))
    elif earlier and options.off:
        await service.arrange(ctx.services, replace(earlier, off=True))
    elif earlier and options.ping is False:
        await service.arrange(ctx.services, replace(earlier, role_id=None))
    return await _arrangement(ctx, server)


def _usual_channel(
    ctx: Context, server: discord.Guild, earlier: Announcement | None
) -> discord.TextChannel:
    channel = server.get_channel((earlier.channel_id if earlier else ctx.user.channel_id) or 0)
    if isinstance(channel, discord.TextChannel):
        return channel
    if earlier:
        raise Refusal("The daily post's channel is gone, or hidden from me. Choose another.")
    raise Refusal("Choose a text channel for the daily post.")


async def _arrangement(ctx: Context, server: discord.Guild) -> Message:
    found, todays, due_at = await service.schedule_of(ctx.services, server.id)
    if found is None:
        return Message(
            _(
                "The daily post is off. Turn it on with `/announce` "
                "and a channel, an hour or a role."
            )
        )
    role = server.get_role(found.role_id or 0)
    lines = [_schedule(found, role, ctx.services.calendar.zone.key)]
    if found.off:
        # Translators: "It" is the daily post. The button is alone in its row: 30 letters.
        return Message(lines[0], [[Button(button_label("Turn it on again"), TURN_ON())]])
    lines += [f"⚠️ {warning}" for warning in warnings_for(server, found, role)]
    if todays:
        lines.append(no_second_post(todays))
    if due_at is None:
        lines.append(_("I've stopped trying. Run `/announce` with `off:False` to start again."))
    else:
        when = moment(max(due_at, ctx.services.calendar.now()))
        # Translators: The next daily post. Discord shows the time as "in 3 hours (09:00)".
        lines.append(_("The next is {when}.", when=when))
    return Message("\n".join(lines))


def _schedule(found: Announcement, role: discord.Role | None, zone: str) -> str:
    channel, time = f"<#{found.channel_id}>", f"**{found.hour:02}:00** ({zone})"
    if found.off and role:
        return _(
            "The daily post is off. It is set for {channel} at {time}, and to ping {role}.",
            channel=channel,
            time=time,
            role=role.mention,
        )
    if found.off:
        return _(
            "The daily post is off. It is set for {channel} at {time}, and to ping nobody.",
            channel=channel,
            time=time,
        )
    if role:
        return _(
            "The daily post goes to {channel} at {time}, and pings {role}.",
            channel=channel,
            time=time,
            role=role.mention,
        )
    return _(
        "The daily post goes to {channel} at {time}, and pings nobody.", channel=channel, time=time
    )
