"""The screen of `/server`, and what it says when the champions' role can't be given."""

from collections.abc import Sequence

import discord

import render
from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.members import may_give
from bot.chat.message import (
    Attachment,
    Button,
    Menu,
    Message,
    Option,
    Row,
    member_picker,
    role_picker,
)
from bot.chat.start_buttons import FIRST_STEPS
from bot.chat.text import Namer
from bot.features.daily_post.messages.arrangement import POST_HERE_BUTTON, warnings_for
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
BOTS_DONT_PLAY = Phrase("That is a bot, and bots aren't on the boards. Choose a player.")
# Translators: A Community's own language, or else that of whoever asked for the message.
_DISCORDS_LANGUAGE = Phrase.in_context("language", "Automatic")
_BANNER = Phrase("The name Forty Thieves, above five playing cards")
_NAMES_SHOWN = 10
_MOST_ROWS = 5
_ORDINARY = discord.Permissions(
    add_reactions=True,
    attach_files=True,
    change_nickname=True,
    connect=True,
    create_instant_invite=True,
    create_private_threads=True,
    create_public_threads=True,
    embed_links=True,
    read_message_history=True,
    request_to_speak=True,
    send_messages=True,
    send_messages_in_threads=True,
    send_polls=True,
    send_voice_messages=True,
    set_voice_channel_status=True,
    speak=True,
    stream=True,
    use_application_commands=True,
    use_embedded_activities=True,
    use_external_apps=True,
    use_external_emojis=True,
    use_external_sounds=True,
    use_external_stickers=True,
    use_soundboard=True,
    use_voice_activation=True,
    view_channel=True,
)
"""All that the champions' role may have. A permission that Discord adds later is not among them."""


def welcome(*, picture: bool) -> Message:
    greeting = _(
        "**Forty Thieves** is two-deck solitaire, played by tapping cards.\n"
        "There is a new three-minute puzzle every day."
    )
    banner = Attachment("welcome.png", render.draw_welcome(), _BANNER) if picture else None
    return Message(greeting, [FIRST_STEPS, [POST_HERE_BUTTON]], attachment=banner)


def screen(
    server: discord.Guild, settings: ServerSettings, name: Namer, notice: str | None
) -> Message:
    chosen = LANGUAGES.get(settings.language or "")
    # Translators: Use Discord's own names for these three screens.
    one_channel = _("To keep me to one channel: Server Settings → Integrations → Channels.")
    lines = [
        _post(server, settings),
        _role(server, settings, name),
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
    """Return the screen's rows. When all five are taken, the post is left to `/announce`."""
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
    rows.append(Menu(_("Language of public messages"), ids.MENU("language"), languages))
    offer_post = (settings.post is None or settings.post.off) and len(rows) < _MOST_ROWS
    return [[POST_HERE_BUTTON], *rows] if offer_post else rows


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
    if has_special_power(role):
        return Phrase("That role has special powers. Clear its permissions, in channels too.")
    return None


def has_special_power(role: discord.Role) -> bool:
    """Say whether a role gives more than ordinary permissions, in the server or in a channel."""
    given = role.permissions.value
    for channel in role.guild.channels:
        given |= channel.overwrites_for(role).pair()[0].value
    return bool(given & ~_ORDINARY.value)


def _post(server: discord.Guild, settings: ServerSettings) -> str:
    if (post := settings.post) is None or post.off:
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


def _role(server: discord.Guild, settings: ServerSettings, name: Namer) -> str:
    if (role := server.get_role(settings.role.role_id if settings.role else 0)) is None:
        return "👑 " + _("**Champions' role:** none")
    holders = f" ({_listed(settings.holders, name)})" if settings.holders else ""
    return "👑 " + _("**Champions' role:** {role}", role=role.mention) + holders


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
    # Translators: Their names, or else how many they are.
    return _("**Excluded:** {players}", players=_listed(names, name))


def _listed(names: Sequence[str | None], name: Namer) -> str:
    """List the first few names that are known, and count the rest."""
    shown = sorted(filter(None, names))[:_NAMES_SHOWN]
    listed, others = ", ".join(say(name(it)) for it in shown), len(names) - len(shown)
    if shown and others:
        return plural(
            "{names} and {count} more", "{names} and {count} more", count=others, names=listed
        )
    return listed or str(others)
