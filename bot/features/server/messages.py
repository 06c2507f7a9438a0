"""The screen of `/server`, and what it says when the champions' role can't be given."""

import discord

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.members import may_give
from bot.chat.message import Button, Menu, Message, Option, Row, member_picker, role_picker
from bot.chat.text import Namer
from bot.features.daily_post.messages.arrangement import warnings_for
from bot.features.server.settings import ServerSettings
from bot.languages import LANGUAGES, _, button_label, current, plural, say
from bot.store.records.servers import ChampionRole
from solitaire.phrases import Phrase

CHOOSE_ROLE = Id[int]("server-role")
STOP_ROLE = Id[()]("server-role-off")
EXCLUDE = Id[int]("server-exclude")
READMIT = Id[int]("server-readmit")
CHOOSE_LANGUAGE = Id[str]("server-language")
"""It takes a language's code. Any other word goes back to Discord's language."""

ROLE_DELETED = Phrase("That role has been deleted. Choose another.")
_DISCORDS_LANGUAGE = Phrase("Same language as Discord")
_NAMES_SHOWN = 10


def screen(
    server: discord.Guild, settings: ServerSettings, name: Namer, notice: str | None
) -> Message:
    chosen = LANGUAGES.get(settings.language or "")
    # Translators: Use Discord's own names for these three screens.
    one_channel = _("To keep me to one channel: Server Settings → Integrations → Channels.")
    lines = [
        _post(server, settings),
        _role(server, settings.role),
        _role_warning(server, settings),
        _former_role(server, settings.former_role_ids),
        f"🚫 {_excluded(settings.excluded, name)}",
        "🌐 "
        + _(
            "**Public messages:** {language}",
            language=chosen.name if chosen else _DISCORDS_LANGUAGE,
        ),
        notice or f"-# {one_channel}",
    ]
    return Message("\n".join(filter(None, lines)), _controls(settings))


def _controls(settings: ServerSettings) -> list[Row]:
    """With all of them, a message has no row to spare."""
    rows: list[Row] = [role_picker(_("Choose the champions' role"), CHOOSE_ROLE)]
    if settings.role:
        # Translators: It is alone in its row: 30 letters.
        rows.append([Button(button_label("Stop giving the role"), STOP_ROLE())])
    rows.append(member_picker(_("Exclude a player"), EXCLUDE))
    if settings.excluded:
        # Translators: Back on this server's boards.
        rows.append(member_picker(_("Let a player back on"), READMIT))
    languages = [
        Option(_DISCORDS_LANGUAGE, CHOOSE_LANGUAGE("discord")),
        *(Option(it.name, CHOOSE_LANGUAGE(code)) for code, it in LANGUAGES.items()),
    ]
    return [*rows, Menu(_("Language of public messages"), ids.MENU("language"), languages)]


def not_joined(invite_url: str) -> Message:
    link = f"<{invite_url}>"
    return Message(_("`/server` needs me to be a member here. [Add me]({link}) first.", link=link))


def exclusion_notice(user_id: int, *, excluded: bool, changed: bool) -> str:
    name = f"<@{user_id}>"
    if excluded:
        return _("{name} is off the boards here.", name=name)
    if changed:
        # Translators: Back on this server's boards.
        return _("{name} is back on.", name=name)
    return _("{name} wasn't excluded.", name=name)


def why_not_chosen(role: discord.Role, manager: discord.Member) -> Phrase | None:
    if problem := _unsuitable(role):
        return problem
    if not manager.guild_permissions.manage_roles:
        return Phrase("You need the Manage Roles permission to choose the champions' role.")
    if not may_give(manager, role):
        return Phrase("You can't give that role yourself. Choose one below your highest role.")
    return None


def role_obstacle(server: discord.Guild, chosen: ChampionRole) -> Phrase | None:
    """Say what keeps the bot from giving the champions' role just now, if anything does."""
    if (role := server.get_role(chosen.role_id)) is None:
        return ROLE_DELETED
    if problem := _unsuitable(role):
        return problem
    if role.permissions.value & ~chosen.permissions:
        return Phrase("Paused: the role has gained permissions. Choose it again to agree.")
    if chosen.chosen_by is None:
        return Phrase("Paused until someone who may give this role chooses it again.")
    if not server.me.guild_permissions.manage_roles:
        return Phrase("Give me the Manage Roles permission, then reopen `/server`.")
    if not may_give(server.me, role):
        return Phrase("Move my role above this one, then reopen `/server`.")
    return None


def _unsuitable(role: discord.Role) -> Phrase | None:
    if role.is_default():
        return Phrase("Everyone has that role. Make one for champions.")
    if role.managed:
        return Phrase("Discord or an app manages that role. Choose another.")
    if role.permissions.value & discord.Permissions.elevated().value:
        return Phrase("That role has a moderator's powers. Choose one without.")
    return None


def _post(server: discord.Guild, settings: ServerSettings) -> str:
    if (post := settings.post) is None:
        return "📅 " + _("**Daily post** (`/announce`): off")
    role = server.get_role(post.role_id or 0)
    if warnings_for(server, post, role):
        return "⚠️ " + _("**Daily post:** `/announce` says what's wrong.")
    channel, time = f"<#{post.channel_id}>", f"{post.hour:02}:00 {settings.zone}"
    if role:
        return "📅 " + _(
            "**Daily post** (`/announce`): {channel}, {time}, pings {role}",
            channel=channel,
            time=time,
            role=role.mention,
        )
    return "📅 " + _("**Daily post** (`/announce`): {channel}, {time}", channel=channel, time=time)


def _role(server: discord.Guild, chosen: ChampionRole | None) -> str:
    if role := chosen and server.get_role(chosen.role_id):
        return "👑 " + _("**Champions' role:** {role}", role=role.mention)
    return "👑 " + _("**Champions' role:** none")


def _role_warning(server: discord.Guild, settings: ServerSettings) -> str | None:
    if (chosen := settings.role) is None:
        return None
    if obstacle := role_obstacle(server, chosen):
        return f"⚠️ {say(obstacle)}"
    if chosen.refused:
        # Translators: "It" is the champions' role.
        return "⚠️ " + _(
            "Discord refused to move it. Does this server require two-factor authentication?"
        )
    if chosen.champion_left == settings.month:
        month = current().month_name(settings.month)
        # Translators: The month's name is not inflected.
        return _("A champion of {month} left the server, and lost the crown.", month=month)
    return None


def _former_role(server: discord.Guild, role_ids: list[int]) -> str | None:
    """Tell of one role that was stopped or replaced, and that a champion still has."""
    roles = [role for role_id in role_ids if (role := server.get_role(role_id))]
    if stuck := next((it for it in roles if not may_give(server.me, it)), None):
        return "⚠️ " + _(
            "I can't take back {role} without Manage Roles and a higher role. Remove it by hand.",
            role=stuck.mention,
        )
    if roles:
        return _(
            "I have yet to take back {role}. If this line stays, remove it by hand.",
            role=roles[0].mention,
        )
    return None


def _excluded(names: list[str | None], name: Namer) -> str:
    if not names:
        return _("**Excluded:** nobody")
    shown = sorted(filter(None, names))[:_NAMES_SHOWN]
    listed, others = ", ".join(say(name(it)) for it in shown), len(names) - len(shown)
    if shown and others:
        return plural(
            "**Excluded:** {names} and {count} more",
            "**Excluded:** {names} and {count} more",
            count=others,
            names=listed,
        )
    # Translators: Their names, or else how many they are.
    return _("**Excluded:** {players}", players=listed or others)
