"""`/settings`, with the export and the deletion of a player's data."""

from discord import app_commands

from bot.chat.context import Context
from bot.chat.router import Routes, choices
from bot.features.account import service
from bot.features.account.messages import (
    ASK_TO_DELETE,
    CHANGE,
    DELETE,
    DELETED,
    EXPORT,
    EXPORT_FROM,
    NOTHING_STORED,
    SETTING_VALUES,
    SETTINGS,
    deletion_question,
    export_message,
    settings_message,
)
from bot.features.account.service import exports
from bot.store.records import Controls, Deck, Display

_QUICK_UPLOAD_BYTES = 200_000
_LARGEST_UPLOAD_BYTES = 10 * 2**20
"""Some servers allow ten times as much, which is more than one request should hold in memory."""

routes = Routes()


@routes.command("settings", "See or change your settings, and your data")
@app_commands.describe(
    autoplay="Send safe cards up by themselves",
    deck="Four colours, or classic red and black",
    display="A picture, or text for screen readers and slow links",
    controls="A button for each card, or one for each move",
)
@app_commands.choices(deck=choices(Deck), display=choices(Display), controls=choices(Controls))
async def show(
    ctx: Context,
    autoplay: bool | None = None,
    deck: str | None = None,
    display: str | None = None,
    controls: str | None = None,
) -> None:
    preferences = await service.settings(
        ctx.services,
        ctx.user,
        autoplay=autoplay,
        deck=deck and Deck(deck),
        display=display and Display(display),
        controls=controls and Controls(controls),
    )
    await ctx.reply.send(settings_message(preferences))


@routes.tap(CHANGE)
async def change(ctx: Context, setting: str, position: int) -> None:
    wish = {setting: SETTING_VALUES[setting][position]}
    await ctx.reply.edit(settings_message(await service.settings(ctx.services, ctx.user, **wish)))


@routes.tap(SETTINGS)
async def go_back(ctx: Context) -> None:
    await ctx.reply.edit(settings_message(await service.settings(ctx.services, ctx.user)))


@routes.tap(EXPORT)
async def export_all(ctx: Context) -> None:
    await export_from(ctx, 0)


@routes.tap(EXPORT_FROM)
async def export_from(ctx: Context, skip: int) -> None:
    most_bytes = min(ctx.interaction.filesize_limit, _LARGEST_UPLOAD_BYTES)
    file = await exports.export_file(ctx.services, ctx.user, most_bytes, skip)
    if file is None:
        await ctx.reply.send(NOTHING_STORED)
        return
    if len(file.content) > _QUICK_UPLOAD_BYTES:
        ctx.reply.think()
        await ctx.step_aside()
    await ctx.reply.send(export_message(file))


@routes.tap(ASK_TO_DELETE)
async def ask_to_delete(ctx: Context) -> None:
    await ctx.reply.edit(deletion_question())


@routes.tap(DELETE)
async def delete(ctx: Context) -> None:
    await service.delete(ctx.services, ctx.user)
    await ctx.reply.edit(DELETED)
