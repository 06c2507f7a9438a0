"""`/settings`, with the export and the deletion of a player's data."""

from discord import app_commands

from bot.chat.context import Context
from bot.chat.message import Message
from bot.chat.router import Routes
from bot.features.account import exports, messages, service
from bot.games.chosen_languages import language_for
from bot.languages import LANGUAGES, say, speaking
from bot.store.records.games import Controls, Deck, Display

_QUICK_UPLOAD_BYTES = 200_000
LARGEST_UPLOAD_BYTES = 10 * 2**20
"""Some servers allow ten times as much, which is more than one request should hold in memory."""

routes = Routes()


@routes.command("settings", "See or change your settings, and your data")
@app_commands.describe(
    autoplay="Send safe cards up by themselves",
    deck="Four colours, or classic red and black",
    display="A picture, text for slow links, or spoken for screen readers",
    controls="A button for each card, or one for each move",
    language="The language of the messages that only you see",
)
@app_commands.choices(
    language=[
        app_commands.Choice(name="Discord's language", value=messages.AS_IN_DISCORD),
        *(app_commands.Choice(name=it.name, value=it.code) for it in LANGUAGES.values()),
    ],
)
async def show(
    ctx: Context,
    autoplay: bool | None = None,
    deck: Deck | None = None,
    display: Display | None = None,
    controls: Controls | None = None,
    language: str | None = None,
) -> None:
    options = {"autoplay": autoplay, "deck": deck, "display": display, "controls": controls}
    changes: dict[str, object] = {name: it for name, it in options.items() if it is not None}
    if language:
        changes["language"] = _stored_language(language)
    await ctx.reply.send(await _settings_after(ctx, **changes))


@routes.tap(messages.CHANGE)
async def change(ctx: Context, setting: str, position: int) -> None:
    await ctx.reply.edit(
        await _settings_after(ctx, **{setting: messages.SETTING_VALUES[setting][position]})
    )


@routes.tap(messages.CHANGE_LANGUAGE)
async def change_language(ctx: Context, code: str) -> None:
    await ctx.reply.edit(await _settings_after(ctx, language=_stored_language(code)))


@routes.tap(messages.SETTINGS)
async def go_back(ctx: Context) -> None:
    await ctx.reply.edit(await _settings_after(ctx))


@routes.tap(messages.EXPORT)
async def export_all(ctx: Context) -> None:
    await export_from(ctx, 0)


@routes.tap(messages.EXPORT_FROM)
async def export_from(ctx: Context, skip: int) -> None:
    most_bytes = min(ctx.interaction.filesize_limit, LARGEST_UPLOAD_BYTES)
    file = await exports.export_file(ctx.services, ctx.user, most_bytes, skip)
    if file is None:
        await ctx.reply.send(Message(say(messages.NOTHING_STORED)))
        return
    if len(file.content) > _QUICK_UPLOAD_BYTES:
        ctx.reply.think()
        await ctx.step_aside()
    await ctx.reply.send(messages.export_message(file))


@routes.tap(messages.ASK_TO_DELETE)
async def ask_to_delete(ctx: Context) -> None:
    await ctx.reply.edit(messages.deletion_question())


@routes.tap(messages.DELETE)
async def delete(ctx: Context) -> None:
    await service.delete(ctx.services, ctx.user)
    await ctx.reply.edit(Message(say(messages.DELETED)))


async def _settings_after(ctx: Context, **changes: object) -> Message:
    """Make any changes, and show the settings in the language that the player then has."""
    preferences = await service.settings(ctx.services, ctx.user, **changes)
    with speaking(language_for(preferences, ctx.interaction.locale.value)):
        return messages.settings_message(preferences)


def _stored_language(code: str) -> str | None:
    return code if code in LANGUAGES else None
