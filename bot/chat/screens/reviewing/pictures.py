"""A finished game's positions, as a picture with arrows or as an animation."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

import render
from bot.chat.call import Call
from bot.chat.drawing import draw_table
from bot.chat.message import Attachment, Message
from bot.chat.reply import Sent, with_uploads
from bot.chat.table.labels import play_label
from bot.chat.table.scene import scene
from bot.chat.table.words import alt_text, text_table
from bot.chat.text import counted
from bot.play.reviews import Replay
from bot.play.table import Table
from bot.store.records import Display, Outcome
from solitaire.cards import ALL_CARDS
from solitaire.errors import Refusal
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play
from solitaire.solver.plans import next_play


def still(
    table: Table, caption: str, played: Play | None = None, better: Sequence[Move] = ()
) -> render.Scene:
    """A position to study: no banner of a lost game covers it, and no earlier move is marked."""
    outcome = table.outcome if table.outcome is Outcome.WON else None
    bare = scene(replace(table, last=(), outcome=outcome))
    marked = replace(bare, caption=caption, played=played, pad=False)
    if not better:
        return marked
    first, _ = next_play(table.layout, better)
    return replace(marked, hint=first.move, hint_cards=first.cards)


async def show_position(
    call: Call,
    answer: Callable[[Message], Awaitable[Sent]],
    message: Message,
    position: render.Scene,
    display: Display,
) -> None:
    """Add a position to a private message: as a picture, or in words where that can't be."""

    async def send(uploads: bool) -> Sent:
        if uploads and display is not Display.TEXT:
            png = await draw_table(position)
            # A direct, private answer isn't bound by the channel's permissions. A late one is.
            if call.may_attach or not call.reply.deferred:
                picture = Attachment("review.png", png, alt_text(position.layout))
                return await answer(replace(message, attachment=picture))
        return await answer(replace(message, text=f"{message.text}\n\n{_in_words(position)}"))

    await with_uploads(send)


def check_may_animate(call: Call) -> None:
    if not call.may_attach:
        raise Refusal("I may not attach files here. Open this game from /stats in a DM with me.")


async def animation(call: Call, game: Replay, start: int = 0) -> Attachment:
    """A frame for the position after `start` moves, and one for each later move."""
    scenes = [_frame(table) for table in game.tables(start)]
    scenes[0] = replace(scenes[0], last=(), sent_up=())
    job = partial(render.draw_replay, scenes, call.interaction.filesize_limit)
    gif = await call.house.searches.run(job, player_id=call.visitor.id)
    moves, cards_up = counted(len(scenes) - 1, "move"), game.layouts[-1].cards_up
    return Attachment("replay.gif", gif, f"{moves}, ending with {cards_up} of {ALL_CARDS} up.")


def moves_shown(table: Table) -> int:
    """The count that the game's own table showed. A puzzle's leaves out the safe cards."""
    return table.counted_moves if table.kind.rules.puzzle else table.moves_made


def _frame(table: Table) -> render.Scene:
    caption = f"Move {moves_shown(table)}" if moves_shown(table) else "The start"
    return replace(scene(table), caption=caption, pad=False)


def _in_words(position: render.Scene) -> str:
    layout, played, better = position.layout, position.played, position.hint
    lines = []
    if played and better:
        lines.append(f"**Played:** {_arrow(layout, played)}")
    if better:
        label = "Better" if played else "Next"
        lines.append(f"**{label}:** {_arrow(layout, Play(*better, position.hint_cards))}")
    if layout.stock:
        lines.append(f"**Stock:** {counted(layout.stock, 'card')}")
    return "\n".join([*lines, text_table(layout)])


def _arrow(layout: Layout, play: Play) -> str:
    return "draw" if play.move == DRAW else play_label(layout, play)
