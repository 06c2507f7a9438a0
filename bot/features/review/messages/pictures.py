"""Describes a game's positions, as a picture with arrows, as an animation's frames or in words."""

from dataclasses import replace
from functools import partial

import render
from bot.chat.aloud import aloud
from bot.chat.message import Illustrated, Message
from bot.chat.text import word_count
from bot.features.review.messages.story import fall
from bot.features.review.replays import Replay
from bot.languages import _, current, in_context, plural, say
from bot.store.records.games import Display, Outcome
from bot.table.picture import scene
from bot.table.spoken import free_cards
from bot.table.words import alt_text, play_label, text_table
from render.chances import Fall, draw_chances
from solitaire.layout import Layout
from solitaire.moves import DRAW
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.solver.chance import percent
from solitaire.solver.moments import Assessment
from solitaire.steps import PlayStep

_NOTABLE = 0.05
"""A peak is told only if it is so much higher than both ends."""
_MOST_SPOKEN_WORDS = 80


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
    in_words = (_as_speech if current().spoken else _as_text)(position, message.text)
    draw = partial(render.draw_table, position)
    return Illustrated(
        message, "review.png", draw, alt_text(table.layout), in_words, table.preferences.display
    )


def charted(message: Message, assessment: Assessment, display: Display) -> Illustrated:
    """Add the chart of a game's chance of winning."""
    chances = assessment.chances
    falls = [Fall(it.move - 1, it.chance_before, it.chance_after) for it in assessment.moments]
    lines = [
        _(
            "The chance of winning began at {first} and ended at {last}.",
            first=percent(chances[0]),
            last=percent(chances[-1]),
        )
    ]
    if (peak := max(chances)) > max(chances[0], chances[-1]) + _NOTABLE:
        after = chances.index(peak)
        lines.append(_("It reached {peak} after move {number}.", peak=percent(peak), number=after))
    lines += (
        _("Move {number}: {fall}.", number=it.move, fall=fall(it)) for it in assessment.moments
    )
    described, draw = "\n".join(lines), partial(draw_chances, chances, falls, current())
    return Illustrated(
        message, "review.png", draw, " ".join(lines), f"{message.text}\n\n{described}", display
    )


def replay_frames(game: Replay, start: int) -> list[render.Scene]:
    """Return a frame for the position after `start` moves, and one for each later move."""
    first, *rest = (_replay_frame(game, moves) for moves in range(start, game.end + 1))
    return [replace(first, last=(), sent_up=()), *rest]


def _as_speech(position: render.Scene, text: str) -> str:
    """Say the explanation, and then the free cards if all that is soon heard."""
    caption = say(position.caption)
    said = text if caption in text else f"{caption}\n{text}"
    whole = f"{said}\n{free_cards(position.layout)}"
    return whole if word_count(aloud(whole)) <= _MOST_SPOKEN_WORDS else said


def _as_text(position: render.Scene, text: str) -> str:
    """Write the cards and then the explanation, since a phone shows the end of a long message."""
    layout, played, better = position.layout, position.played, position.hint
    lines = [f"**{say(position.caption)}**", text_table(layout)]
    if count := layout.stock:
        lines.append(plural("**Stock:** {count} card", "**Stock:** {count} cards", count=count))
    if better:
        advised = _arrow(layout, Play(*better, position.hint_cards))
        if played:
            lines.append(_("**Played:** {play}", play=_arrow(layout, played)))
            lines.append(_("**Better:** {play}", play=advised))
        else:
            lines.append(_("**Next:** {play}", play=advised))
    return "\n".join([*lines, "", text])


def _replay_frame(game: Replay, moves: int) -> render.Scene:
    number = game.counted(moves)
    caption = Phrase("Move {number}", number=number) if number else Phrase("The start")
    return replace(scene(game.table_after(moves)), caption=caption, pad=False)


def _arrow(layout: Layout, play: Play) -> str:
    return in_context("a move", "draw") if play.move == DRAW else play_label(layout, play)
