"""What a player does at a table: taps, `/move`, hints and `/giveup`."""

from dataclasses import replace

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context, typed_line
from bot.chat.message import given_back, giving_back, moves_form
from bot.chat.router import Routes, suggestions_from
from bot.chat.text import game_name
from bot.features.play import lines, service
from bot.features.play.lines import Refused, Unseen, WhichGame
from bot.features.play.messages import suggestions, which_game, without_game_name
from bot.games import hints, playing
from bot.games.services import Services
from bot.games.view import GameRef, GameView
from bot.table.prompts import AnyPrompt, MenuPage, Prompt, Reading, WhichTwin
from bot.table.showing import open_table, redraw, replace_table
from solitaire.errors import AmbiguousMove, IllegalMove, InvalidMove, Refusal
from solitaire.moves import Move, Place

routes = Routes()


@routes.tap(ids.MOVE)
async def move(ctx: Context, ref: GameRef, tapped: Move) -> None:
    await redraw(ctx, await playing.move(ctx.services, ctx.user, ref, tapped))


@routes.tap(ids.CARRY)
@routes.tap(ids.FOLLOW_HINT)  # The pad may have the same move, and no two buttons may share an id.
async def carry(ctx: Context, ref: GameRef, tapped: Move, cards: int) -> None:
    await redraw(ctx, await playing.move(ctx.services, ctx.user, ref, tapped, cards))


@routes.tap(ids.ASK_WHICH_TWIN)
async def ask_which_twin(ctx: Context, ref: GameRef, source: Place) -> None:
    table = await playing.aim(ctx.services, ctx.user, ref)
    await redraw(ctx, table, None if table.notice else WhichTwin(source))


@routes.tap(ids.MENU_PAGE)
async def show_menu_page(ctx: Context, ref: GameRef, page: int) -> None:
    await _look(ctx, ref, MenuPage(page))


@routes.tap(ids.DRAW_TO_NEXT_PLAY)
async def draw_to_next_play(ctx: Context, ref: GameRef) -> None:
    await redraw(ctx, await playing.draw_to_next_play(ctx.services, ctx.user, ref))


@routes.tap(ids.ALL_UP)
async def all_up(ctx: Context, ref: GameRef) -> None:
    await redraw(ctx, await playing.all_up(ctx.services, ctx.user, ref))


@routes.tap(ids.UNDO)
async def undo(ctx: Context, ref: GameRef) -> None:
    await redraw(ctx, await playing.undo(ctx.services, ctx.user, ref))


@routes.tap(ids.GO_BACK)
async def go_back(ctx: Context, ref: GameRef, actions: int) -> None:
    await redraw(ctx, await playing.go_back(ctx.services, ctx.user, ref, actions))


@routes.tap(ids.START_OVER)
async def start_over(ctx: Context, ref: GameRef) -> None:
    await redraw(ctx, await playing.start_over(ctx.services, ctx.user, ref))


@routes.tap(ids.ASK_TO_START_OVER)
async def ask_to_start_over(ctx: Context, ref: GameRef) -> None:
    await _look(ctx, ref, Prompt.STARTING_OVER)


@routes.tap(ids.HINT)
async def hint(ctx: Context, ref: GameRef) -> None:
    ctx.free_slot()
    await redraw(ctx, await hints.hint(ctx.services, ctx.user, ref))


@routes.tap(ids.LOOK)
async def look(ctx: Context, ref: GameRef) -> None:
    await _look(ctx, ref, None)


async def _look(ctx: Context, ref: GameRef, prompt: AnyPrompt | None) -> None:
    table = await playing.look_at(ctx.services, ctx.user, ref)
    await redraw(ctx, table, prompt if table.ref == ref else None)


@routes.tap(ids.UNSEEN)
async def unseen(ctx: Context, ref: GameRef) -> None:
    await _look(ctx, ref, Prompt.UNSEEN)


@routes.tap(ids.READ_OUT)
async def read_out(ctx: Context, ref: GameRef, topic: int) -> None:
    await _look(ctx, ref, Reading(topic))


@routes.tap(ids.OPEN_FORM)
async def open_form(ctx: Context, ref: GameRef) -> None:
    table = await playing.look_at(ctx.services, ctx.user, ref)
    if table.ref == ref:
        await ctx.reply.ask(moves_form(ids.SUBMIT_FORM(ref), given_back(ctx.interaction.message)))
    else:
        await redraw(ctx, table)


@routes.tap(ids.SUBMIT_FORM)
async def type_at_table(ctx: Context, ref: GameRef) -> None:
    """Play a form's line. A refusal is shown on the table, to keep that at the chat's bottom."""
    line = typed_line(ctx.interaction) or ""
    try:
        table = await lines.type_at_table(ctx.services, ctx.user, ref, line)
    except (InvalidMove, IllegalMove, AmbiguousMove) as slip:
        if ctx.on_public_message:  # The line could be any text, which the bot must not publish.
            raise
        table = await playing.look(ctx.services, ctx.user, ref.game_id)
        table = replace(table, notice=slip.phrase, unplayed=line)
    await redraw(ctx, table)


async def _suggest(
    services: Services, player_id: int, typed: str
) -> list[app_commands.Choice[str]]:
    if (found := await service.typing_at(services, player_id)) is None:
        return []
    table, dealt_up = found
    return suggestions(table.layout, game_name(table), typed, dealt_up)


@routes.command("move", "Play a line of moves in your current game")
@app_commands.describe(moves="Such as: 3-7, w5, 7h 8h, 3 up, ddd")
@app_commands.autocomplete(moves=suggestions_from(_suggest))
async def type_anywhere(ctx: Context, moves: str) -> None:
    ctx.reply.unplayed = line = without_game_name(moves)
    result = await lines.type_anywhere(ctx.services, ctx.user, line, ctx.arrived)
    await _answer_line(ctx, result, line)


@routes.tap(ids.PLAY_LINE)
async def type_in_chosen(ctx: Context, ref: GameRef) -> None:
    """Play the line that a question holds, however long the player took to answer it."""
    ctx.reply.unplayed = line = given_back(ctx.interaction.message)
    await _answer_line(ctx, await lines.type_in_chosen(ctx.services, ctx.user, ref, line), line)


@routes.tap(ids.ASK_TO_GIVE_UP)
async def ask_to_give_up(ctx: Context, ref: GameRef) -> None:
    """Ask whether to give up. At a shared table, a friend's move meanwhile doesn't prevent it."""
    table = await playing.look_at(ctx.services, ctx.user, ref)
    asks = table.ref == ref or (table.kind.rules.shared and not table.outcome)
    await redraw(ctx, table, Prompt.GIVING_UP if asks else None)


@routes.command("giveup", "End your current game, keeping its points")
async def ask_to_give_up_current(ctx: Context) -> None:
    await open_table(ctx, await service.unfinished(ctx.services, ctx.user), Prompt.GIVING_UP)


@routes.tap(ids.GIVE_UP)
async def give_up(ctx: Context, ref: GameRef) -> None:
    await redraw(ctx, await playing.give_up(ctx.services, ctx.user, ref))


async def _answer_line(
    ctx: Context, result: GameView | WhichGame | Unseen | Refused, line: str
) -> None:
    match result:
        case WhichGame(tables):
            await ctx.reply.send(giving_back(which_game(tables), line))
        case Unseen(table):
            await open_table(ctx, table, Prompt.PLAYING_LINE)
        case Refused(table, reason):
            # Translators: A game's name, and why a typed move can't be played in it.
            raise Refusal("{game}: {reason}", game=game_name(table), reason=reason)
        case GameView():
            await replace_table(ctx, result)
