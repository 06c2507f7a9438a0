"""The `moves` controls: tools, three rows with a button for each move, and Draw."""

from bot.chat import ids
from bot.chat.message import ROW_BUTTONS, Button, Row, Style
from bot.games.view import GameView
from bot.table import buttons
from bot.table.prompts import AnyPrompt, MenuPage
from bot.table.words import HINT_MARK
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION
from solitaire.pad import Destination, destination
from solitaire.plays import Play, after_play, plays

_BLANKS = {
    Destination.UP: "Nothing can go up",
    Destination.ONTO_CARD: "Nothing can build",
    Destination.EMPTY_COLUMN: "No empty column",
}


def move_rows(table: GameView, prompt: AnyPrompt | None) -> list[Row]:
    page = prompt.number if isinstance(prompt, MenuPage) else 0
    last = [*buttons.drawing(table), buttons.all_up_button(table), *buttons.coaching(table)]
    return [[*buttons.learning(table), *buttons.tools(table)], *_moves(table, page), last]


def _moves(table: GameView, page: int) -> list[Row]:
    """A row each for moves up, onto a card and to an empty column, as long as each fits its row."""
    layout = table.layout
    groups: dict[Destination, list[Button]] = {where: [] for where in Destination}
    for play in plays(layout):
        groups[destination(layout, play)].append(_button(table, play))
    if all(len(group) <= ROW_BUTTONS for group in groups.values()):
        return [group or [_blank(layout, where)] for where, group in groups.items()]
    every = [button for group in groups.values() for button in group]
    if (count := len(every)) <= 3 * ROW_BUTTONS:
        return [every[row * count // 3 : (row + 1) * count // 3] for row in range(3)]
    every.sort(key=lambda button: button.emoji is None)  # A hint is never left in the menu.
    rest = every[2 * ROW_BUTTONS :]
    more = buttons.paged_menu(table, f"{len(rest)} more moves…", rest, page)
    return [every[:ROW_BUTTONS], every[ROW_BUTTONS : 2 * ROW_BUTTONS], more]


def _blank(layout: Layout, where: Destination) -> Button:
    only_lone_cards = where is Destination.EMPTY_COLUMN and layout.empty_column is not None
    label = "Nothing to uncover" if only_lone_cards else _BLANKS[where]
    return Button(label, ids.BLANK(where.value), enabled=False)


def _button(table: GameView, play: Play) -> Button:
    layout, hint = table.layout, table.hint
    if (
        hint
        and hint.move != DRAW
        and after_play(layout, hint.play).shape == after_play(layout, play).shape
    ):
        return buttons.play_button(table, hint.play, Style.primary)._replace(emoji=HINT_MARK)
    style = Style.success if play.target == FOUNDATION else Style.secondary
    return buttons.play_button(table, play, style)
