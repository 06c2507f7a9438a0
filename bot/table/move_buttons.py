"""The `moves` controls: a button for each of the first moves, and a menu for the rest."""

from functools import partial

from bot.chat import ids
from bot.chat.message import Button, Row, Style
from bot.games.view import GameView
from bot.languages import button_label
from bot.store.records.games import Display
from bot.table import buttons
from bot.table.prompts import AnyPrompt
from bot.table.spoken import reading_menu
from solitaire.moves import DRAW, FOUNDATION
from solitaire.pad import destination
from solitaire.plays import Play, after_play, plays

_ROWS = 3
LETTERS_IN_A_PAIR = 22
"""Two buttons share a row on a phone if their labels have no more characters than this."""


def move_rows(table: GameView, prompt: AnyPrompt | None) -> list[Row]:
    """Lay out the moves: those up, then those onto a card, and then those to an empty column."""
    layout = table.layout
    ordered = sorted(plays(layout), key=lambda play: destination(layout, play))
    moves = [_button(table, play) for play in ordered]
    display = table.preferences.display
    spoken = display is Display.SPOKEN
    rows: list[Row] = []
    for number in range(_ROWS - spoken):
        pair = not spoken and sum(len(it.label) for it in moves[:2]) <= LETTERS_IN_A_PAIR
        if moves or display is Display.PICTURE:  # Blank rows keep a picture from jumping.
            rows.append(moves[: 1 + pair] or [_blank(number)])
        del moves[: 1 + pair]
    if spoken:
        menu_id = ids.MENU(ids.READ_OUT.verb)
        rows.append(reading_menu(layout, menu_id, partial(ids.READ_OUT, table.ref)))
    if (all_up := buttons.all_up_button(table)).enabled:
        moves.insert(0, all_up)
    return [*rows, buttons.more_menu(table, moves, prompt), buttons.last_row(table)]


def _blank(row: int) -> Button:
    # Translators: Each has a row to itself: at most 30 letters.
    label = button_label("No other move") if row else button_label("No move")
    return Button(label, ids.BLANK(row), enabled=False)


def _button(table: GameView, play: Play) -> Button:
    layout, hint = table.layout, table.hint
    if (
        hint
        and hint.move != DRAW
        and after_play(layout, hint.play).shape == after_play(layout, play).shape
    ):
        return buttons.play_button(table, hint.play, Style.primary)
    style = Style.success if play.target == FOUNDATION else Style.secondary
    return buttons.play_button(table, play, style)
