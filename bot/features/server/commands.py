"""`/server`, one private screen for those who may manage a server."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.context import Context, with_names
from bot.chat.members import may_give
from bot.chat.message import Message
from bot.chat.reply import Sent
from bot.chat.router import Routes
from bot.features.daily_post import service as daily_post
from bot.features.server import messages, settings
from bot.features.server.messages import CHOOSE_LANGUAGE, CHOOSE_ROLE, EXCLUDE, READMIT, STOP_ROLE
from bot.languages import LANGUAGES
from bot.store.records.servers import ChampionRole
from solitaire.errors import Refusal

routes = Routes()


@routes.command("server", "Set this server's language and champions' role, or exclude a player")
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
async def show(ctx: Context) -> None:
    server = ctx.manager().guild
    found = await settings.read(ctx.services, server.id)
    waiting = found.role and found.role.given_for != found.month
    may_move = found.role and waiting and not messages.role_obstacle(server, found.role)
    if may_move or found.former_role_ids:
        await settings.retry_role(ctx.services, server.id)  # The cause may just have been mended.
    await _answer(ctx, server, ctx.reply.send)


@routes.tap(CHOOSE_ROLE)
async def choose_role(ctx: Context, role_id: int) -> None:
    manager = ctx.manager()
    server, role = manager.guild, manager.guild.get_role(role_id)
    if role is None:
        raise Refusal(messages.ROLE_DELETED)
    if problem := messages.why_not_chosen(role, manager):
        raise Refusal(problem)
    chosen = ChampionRole(server.id, role.id, role.permissions.value, manager.id)
    await settings.choose_role(ctx.services, ctx.user, chosen)
    await _answer(ctx, server, ctx.reply.edit)


@routes.tap(STOP_ROLE)
async def stop_role(ctx: Context) -> None:
    server = ctx.manager().guild
    await settings.stop_role(ctx.services, server.id)
    await _answer(ctx, server, ctx.reply.edit)


@routes.tap(CHOOSE_LANGUAGE)
async def choose_language(ctx: Context, code: str) -> None:
    server = ctx.manager().guild
    await daily_post.set_language(ctx.services, server.id, LANGUAGES.get(code))
    await _answer(ctx, server, ctx.reply.edit)


@routes.tap(EXCLUDE)
async def exclude(ctx: Context, user_id: int) -> None:
    await _set_excluded(ctx, user_id, excluded=True)


@routes.tap(READMIT)
async def readmit(ctx: Context, user_id: int) -> None:
    await _set_excluded(ctx, user_id, excluded=False)


async def _set_excluded(ctx: Context, user_id: int, *, excluded: bool) -> None:
    manager = ctx.manager()
    server = manager.guild
    if excluded and _is_bot(ctx, user_id):
        raise Refusal(messages.BOTS_DONT_PLAY)
    role_ids = {role.id for role in server.roles if may_give(manager, role)}
    changed = await settings.set_excluded(
        ctx.services, server.id, user_id, excluded=excluded, may_give=role_ids
    )
    notice = messages.exclusion_notice(user_id, excluded=excluded, changed=changed)
    await _answer(ctx, server, ctx.reply.edit, notice)


def _is_bot(ctx: Context, user_id: int) -> bool:
    """Say whether the user who was picked in a menu is a bot."""
    sent: Any = ctx.interaction.data
    return bool(sent["resolved"]["users"][str(user_id)].get("bot"))


async def _answer(
    ctx: Context,
    server: discord.Guild,
    answer: Callable[[Message], Awaitable[Sent]],
    notice: str | None = None,
) -> None:
    found = await settings.read(ctx.services, server.id)
    await with_names(lambda name: answer(messages.screen(server, found, name, notice)))
