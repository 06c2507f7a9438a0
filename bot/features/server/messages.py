"""The screen of `/server`, and what it says when the champions' role can't be given."""

import discord

from bot.chat.ids import Id
from bot.chat.members import may_give
from bot.chat.message import Button, Message, Row, member_picker, role_picker
from bot.chat.text import Namer
from bot.features.daily_post.messages.arrangement import warnings_for
from bot.features.server.service.settings import ServerSettings
from bot.store.records.servers import ChampionRole

CHOOSE_ROLE = Id[int]("server-role")
STOP_ROLE = Id[()]("server-role-off")
EXCLUDE = Id[int]("server-exclude")
READMIT = Id[int]("server-readmit")

_NAMES_SHOWN = 10
_ONE_CHANNEL = "-# To keep me to one channel: Server Settings → Integrations → Channels."


def screen(
    server: discord.Guild, settings: ServerSettings, name: Namer, notice: str | None
) -> Message:
    lines = [
        _post(server, settings),
        _role(server, settings.role),
        _role_warning(server, settings),
        _excluded(settings.excluded, name),
        notice or _ONE_CHANNEL,
    ]
    rows: list[Row] = [
        role_picker("Choose the champions' role", CHOOSE_ROLE),
        member_picker("Exclude a player", EXCLUDE),
    ]
    if settings.excluded:
        rows.append(member_picker("Let a player back on", READMIT))
    if settings.role:
        rows.append([Button("Stop giving the role", STOP_ROLE())])
    return Message("\n".join(filter(None, lines)), rows)


def not_joined(invite_url: str) -> Message:
    return Message(f"`/server` needs me to be a member here. [Add me](<{invite_url}>) first.")


def exclusion_notice(user_id: int, *, excluded: bool, changed: bool) -> str:
    if excluded:
        return f"<@{user_id}> is off the boards here."
    return f"<@{user_id}> is back on." if changed else f"<@{user_id}> wasn't excluded."


def why_not_chosen(role: discord.Role | None, manager: discord.Member) -> str | None:
    if role is None:
        return "That role has been deleted. Choose another."
    if problem := _unsuitable(role):
        return problem
    if not manager.guild_permissions.manage_roles:
        return "You need the Manage Roles permission to choose the champions' role."
    if not may_give(manager, role):
        return "You can't give that role yourself. Choose one below your highest role."
    return None


def role_obstacle(server: discord.Guild, chosen: ChampionRole) -> str | None:
    """Say what keeps the bot from giving the champions' role just now, if anything does."""
    if (role := server.get_role(chosen.role_id)) is None:
        return "That role has been deleted. Choose another."
    if problem := _unsuitable(role):
        return problem
    if role.permissions.value & ~chosen.permissions:
        return "Paused: the role has gained permissions. Choose it again to agree."
    if chosen.chosen_by is None:
        return "Paused until someone who may give this role chooses it again."
    if not server.me.guild_permissions.manage_roles:
        return "Give me the Manage Roles permission, then reopen `/server`."
    if not may_give(server.me, role):
        return "Move my role above this one, then reopen `/server`."
    return None


def _unsuitable(role: discord.Role) -> str | None:
    if role.is_default():
        return "Everyone has that role. Make one for champions."
    if role.managed:
        return "Discord or an app manages that role. Choose another."
    if role.permissions.value & discord.Permissions.elevated().value:
        return "That role has a moderator's powers. Choose one without."
    return None


def _post(server: discord.Guild, settings: ServerSettings) -> str:
    if (post := settings.post) is None:
        return "📅 **Daily post** (`/announce`): off"
    role = server.get_role(post.role_id or 0)
    if warnings_for(server, post, role):
        return "⚠️ **Daily post:** `/announce` says what's wrong."
    where = f"<#{post.channel_id}>, {post.hour:02}:00 {settings.zone}"
    if role:
        return f"📅 **Daily post** (`/announce`): {where}, pings {role.mention}"
    return f"📅 **Daily post** (`/announce`): {where}"


def _role(server: discord.Guild, chosen: ChampionRole | None) -> str:
    role = chosen and server.get_role(chosen.role_id)
    return f"👑 **Champions' role:** {role.mention}" if role else "👑 **Champions' role:** none"


def _role_warning(server: discord.Guild, settings: ServerSettings) -> str | None:
    if (chosen := settings.role) is None:
        return None
    if obstacle := role_obstacle(server, chosen):
        return f"⚠️ {obstacle}"
    if chosen.refused:
        return "⚠️ Discord refused to move it. Does this server require two-factor authentication?"
    if chosen.champion_left == settings.month:
        return f"A champion of {settings.month:%B} left the server, and lost the crown."
    return None


def _excluded(names: list[str | None], name: Namer) -> str:
    shown = sorted(filter(None, names))[:_NAMES_SHOWN]
    if not shown:
        return f"🚫 **Excluded:** {len(names):,}" if names else "🚫 **Excluded:** nobody"
    listed, others = ", ".join(map(name, shown)), len(names) - len(shown)
    if others:
        return f"🚫 **Excluded:** {listed} and {others:,} more"
    return f"🚫 **Excluded:** {listed}"
