"""Describes a game's positions, as a picture with arrows, as an animation's frames or in words."""

from dataclasses import replace
from typing import NamedTuple

import render
from bot.chat.message import Message
from bot.features.review.replays import Replay
from bot.languages import _, in_context, plural, say
from bot.store.records.games import Outcome, Preferences
from bot.table.picture import scene
from bot.table.words import play_label, text_table
from solitaire.layout import Layout
from solitaire.moves import DRAW
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.solver.plans import PlayStep


class Illustrated(NamedTuple):
    """A message, and the position to show with it."""

    message: Message
    position: render.Scene
    preferences: Preferences


def illustrated(
    message: Message,
    game: Replay,
    moves: int,
    caption: Phrase,
    *,
    played: PlayStep | None = None,
    better: PlayStep | None = None,
) -> Illustrated:
    """Add a position to study, with no banner of a lost game and no mark of an earlier move."""
    table = game.table_after(moves)
    outcome = table.outcome if table.outcome is Outcome.WON else None
    position = replace(
        scene(replace(table, last=(), outcome=outcome)),
        caption=caption,
        played=played.play if played else None,
        hint=better.play.move if better else None,
        hint_cards=better.play.cards if better else 1,
        pad=False,
    )
    return Illustrated(message, position, table.preferences)


def replay_frames(game: Replay, start: int) -> list[render.Scene]:
    """Return a frame for the position after `start` moves, and one for each later move."""
    first, *rest = (_replay_frame(game, moves) for moves in range(start, game.end + 1))
    return [replace(first, last=(), sent_up=()), *rest]


def position_in_words(position: render.Scene) -> str:
    layout, played, better = position.layout, position.played, position.hint
    lines = [f"**{say(position.caption)}**"]
    if better:
        advised = _arrow(layout, Play(*better, position.hint_cards))
        if played:
            lines.append(_("**Played:** {play}", play=_arrow(layout, played)))
            lines.append(_("**Better:** {play}", play=advised))
        else:
            lines.append(_("**Next:** {play}", play=advised))
    if count := layout.stock:
        lines.append(plural("**Stock:** {count} card", "**Stock:** {count} cards", count=count))
    return "\n".join([*lines, text_table(layout)])


def _replay_frame(game: Replay, moves: int) -> render.Scene:
    number = game.counted(moves)
    caption = Phrase("Move {number}", number=number) if number else Phrase("The start")
    return replace(scene(game.table_after(moves)), caption=caption, pad=False)


def _arrow(layout: Layout, play: Play) -> str:
    return in_context("a move", "draw") if play.move == DRAW else play_label(layout, play)
