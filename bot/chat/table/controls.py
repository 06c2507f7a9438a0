"""The buttons under a table that is being played.

There are always five rows: tools, three rows of moves, and Draw. Discord holds the bottom of a chat
still, so the last row is the one that stays under the thumb when the text above it wraps.
"""

from bot.chat.ids import Verb
from bot.chat.message import ROW_BUTTONS, Button, Menu, Option, Row, Style
from bot.chat.screens import playing
from bot.chat.ways_in import EASY_DEAL, HELP
from bot.play.table import Table
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, Move, place_code
from solitaire.shortcuts import can_draw_to_next_play, waste_can_play
from solitaire.steps import step

_BLANKS = ("Nothing can go up", "Nothing can build", "No empty column")
_HINT_MARK = "💡"


def controls(table: Table) -> list[Row]:
    return [_tools(table), *_move_rows(table), _drawing(table)]


def confirmation(table: Table) -> list[Row]:
    """The question takes the place of the tools, so that no second tap can land on a move."""
    keep = Button("Keep playing", playing.look.id(table.turn), Style.primary)
    answers = [keep, Button("Yes, give up", playing.give_up.id(table.turn), Style.danger)]
    return [answers, *map(_disabled, controls(table)[1:])]


def undo_button(table: Table) -> Button:
    return Button("Undo", playing.undo.id(table.turn), enabled=table.can_undo)


def move_label(layout: Layout, move: Move) -> str:
    """Such as `3: 7♥→8♥`. With its place first, a card is plain even if the suits don't show."""
    _, card, onto = step(layout, move)
    if move.target == FOUNDATION:
        where = " up"
    elif onto is None:
        where = "→empty"
    else:
        twins = sum(column[-1:] == (onto,) for column in layout.columns) > 1
        where = f"→{onto} ({place_code(move.target)})" if twins else f"→{onto}"
    return f"{place_code(move.source).upper()}: {card}{where}"


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return row._replace(enabled=False)
    return [button._replace(enabled=False) for button in row]


def _tools(table: Table) -> list[Button]:
    return [
        Button("Type moves", playing.open_form.id(table.turn)),
        Button("Unseen", playing.unseen.id(table.turn)),
        HELP,
        *([EASY_DEAL] if table.newcomer and not table.difficulty else []),
        Button("Give up", playing.ask_to_give_up.id(table.turn)),
    ]


def _drawing(table: Table) -> list[Button]:
    layout, turn = table.layout, table.turn
    obvious = layout.stock and not waste_can_play(layout)
    row = [
        Button(
            "Draw",
            playing.move.id(turn, DRAW),
            Style.primary if obvious else Style.secondary,
            enabled=bool(layout.stock),
            emoji=_HINT_MARK if table.hint and table.hint.move == DRAW else None,
        ),
        Button(
            "Draw to next play",
            playing.draw_to_next_play.id(turn),
            enabled=can_draw_to_next_play(layout),
        ),
        Button(
            "All up",
            playing.all_up.id(turn),
            enabled=any(map(layout.can_go_up, layout.exposed().values())),
        ),
    ]
    if table.kind.rules.hints:
        row += [Button("Hint", playing.hint.id(turn)), undo_button(table)]
    return row


def _move_rows(table: Table) -> list[Row]:
    """A row each for moves up, onto a card and to an empty column, as long as each fits its row."""
    layout = table.layout
    groups: tuple[list[Button], ...] = ([], [], [])
    for move in layout.choices():
        group = 0 if move.target == FOUNDATION else 1 if layout.columns[move.target] else 2
        groups[group].append(_move_button(table, move))
    if all(len(group) <= ROW_BUTTONS for group in groups):
        return [
            group or [Button(_blank_label(layout, index), Verb.BLANK(index), enabled=False)]
            for index, group in enumerate(groups)
        ]
    buttons = [button for group in groups for button in group]
    if (count := len(buttons)) <= 3 * ROW_BUTTONS:
        return [buttons[row * count // 3 : (row + 1) * count // 3] for row in range(3)]
    buttons.sort(key=lambda button: button.emoji is None)  # A hint is never left in the menu.
    options = [Option(button.label, button.custom_id) for button in buttons[2 * ROW_BUTTONS :]]
    more = Menu(f"{len(options)} more moves…", Verb.MENU(*table.turn), options)
    return [buttons[:ROW_BUTTONS], buttons[ROW_BUTTONS : 2 * ROW_BUTTONS], more]


def _blank_label(layout: Layout, index: int) -> str:
    only_lone_cards = index == 2 and layout.empty_column is not None
    return "Nothing to uncover" if only_lone_cards else _BLANKS[index]


def _move_button(table: Table, move: Move) -> Button:
    layout, hint = table.layout, table.hint
    button = Button(move_label(layout, move), playing.move.id(table.turn, move))
    if hint and hint.move != DRAW and layout.after(hint.move).shape == layout.after(move).shape:
        return button._replace(style=Style.primary, emoji=_HINT_MARK)
    return button._replace(style=Style.success) if move.target == FOUNDATION else button
