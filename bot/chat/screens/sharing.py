"""Showing a finished game to others: `Share` and `Replay`."""

from dataclasses import replace
from functools import partial

import render
from bot.chat.call import Call, with_names
from bot.chat.control import control
from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.screens import starting
from bot.chat.table.scene import scene
from bot.chat.text import counted, game_title
from bot.chat.ways_in import DAILY
from bot.kinds import Closing
from bot.play import reviews, stats
from bot.play.reviews import Replay
from bot.play.table import Table, Turn
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS, KING, Suit
from solitaire.errors import Refusal
from solitaire.layout import Layout

_BAR_SQUARES = 8
_SQUARES = {Suit.SPADES: "🟪", Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦"}


@control("share:{turn}")
async def share(call: Call, turn: Turn) -> None:
    table = await reviews.result(call.house, call.visitor, turn.game_id)
    streak = await stats.running_streak(call.house, call.visitor)
    player = call.visitor.name_here
    with call.posted.once(share, turn, call.visitor.channel_id):
        await with_names(lambda name: call.reply.send(result_card(table, name(player), streak)))


@control("replay:{turn}")
async def replay(call: Call, turn: Turn, *, public: bool = False) -> None:
    if not call.may_attach:
        raise Refusal("I may not attach files here. Open this game from /stats in a DM with me.")
    call.reply.think()
    await call.step_aside()
    game = await reviews.replay(call.house, call.visitor, turn.game_id)
    film = partial(render.draw_replay, _scenes(game), call.interaction.filesize_limit)
    gif = await call.house.searches.run(film, player_id=call.visitor.id)
    player = call.visitor.name_here
    await with_names(
        lambda name: call.reply.send(_replay_message(game.table, name(player), gif, public=public))
    )


@control("post-replay:{turn}")
async def post_replay(call: Call, turn: Turn) -> None:
    with call.posted.once(post_replay, turn, call.visitor.id, call.visitor.channel_id):
        await replay(call, turn, public=True)


def result_card(table: Table, player: str, streak: int) -> Message:
    """How far each suit came, and nothing about any one card."""
    layout = table.layout
    trophy = " 🏆" if table.outcome is Outcome.WON else ""
    figures = [f"**{layout.points:,}** points", counted(table.moves_made, "move")]
    if streak:
        figures.append(f"🔥 {streak}-day streak")
    lines = [
        f"**Forty Thieves · {game_title(table.kind, table.day)}** · {player}{trophy}",
        *(f"{_bar(layout, suit)} {suit.symbol}" for suit in Suit),
        " · ".join(figures),
    ]
    return Message("\n".join(lines), [[_invitation(table)]], public=True)


def _bar(layout: Layout, suit: Suit) -> str:
    """Rounded down, so that only a finished suit fills it, but with a square for any start."""
    cards = sum(layout.reached(suit))
    filled = max(cards * _BAR_SQUARES // (2 * KING), min(cards, 1))
    return _SQUARES[suit] * filled + "⬛" * (_BAR_SQUARES - filled)


def _invitation(table: Table) -> Button:
    if table.kind.rules.closing is Closing.AFTER_ITS_DAY:
        return DAILY
    if table.kind.rules.scoring or table.deal is None:
        return Button("Play a game", starting.ranked.id(), Style.primary)
    return Button("Play this deal", starting.practise_deal.id(table.deal), Style.primary)


def _scenes(game: Replay) -> list[render.Scene]:
    marks = [(), *((step,) for step in game.played)]
    tables = [
        replace(game.table, layout=layout, last=last, undone=False, outcome=None)
        for layout, last in zip(game.layouts, marks, strict=True)
    ]
    tables[-1] = replace(tables[-1], outcome=game.table.outcome)
    return [scene(table) for table in tables]


def _replay_message(table: Table, player: str, gif: bytes, *, public: bool) -> Message:
    moves, layout = counted(table.moves_made, "move"), table.layout
    title = game_title(table.kind, table.day)
    text = f"**Replay · {title}** · {player} · {layout.points:,} points · {moves}"
    film = Attachment(
        "replay.gif", gif, f"{moves}, ending with {layout.cards_up} of {ALL_CARDS} up."
    )
    if table.secret:
        return Message(f"{text}\n-# Only for you until this daily closes.", attachment=film)
    button = _invitation(table) if public else Button("Post it here", post_replay.id(table.turn))
    return Message(text, [[button]], attachment=film, public=public)
