"""The buttons that the pad and the `moves` controls have in common."""

from collections.abc import Sequence

from bot.chat.ids import Verb
from bot.chat.message import MENU_OPTIONS, Button, Menu, Option, Style
from bot.chat.screens import playing
from bot.chat.table.labels import HINT_MARK, play_label
from bot.chat.ways_in import HELP, LEARN
from bot.play.table import Table
from solitaire.moves import DRAW
from solitaire.plays import Play
from solitaire.shortcuts import can_draw_to_next_play, waste_can_play


def play_id(table: Table, play: Play) -> str:
    if play.cards > 1:
        return playing.carry.id(table.turn, play.move, play.cards)
    return playing.move.id(table.turn, play.move)


def play_button(table: Table, play: Play, style: Style = Style.secondary) -> Button:
    return Button(play_label(table.layout, play), play_id(table, play), style)


def tools(table: Table) -> list[Button]:
    unseen = Button("Unseen", playing.unseen.id(table.turn))
    return [
        Button("Type moves", playing.open_form.id(table.turn)),
        *([] if table.kind.rules.puzzle else [unseen]),
        HELP,
        Button("Give up", playing.ask_to_give_up.id(table.turn)),
    ]


def learning(table: Table) -> list[Button]:
    """In grey, since on a table green sends a card up."""
    return (
        [LEARN._replace(style=Style.secondary)]
        if table.newcomer and not table.kind.rules.mistake
        else []
    )


def drawing(table: Table) -> list[Button]:
    """The buttons that draw or, in a puzzle, the one that takes their place."""
    layout, turn = table.layout, table.turn
    if table.kind.rules.puzzle:
        return [_start_over_button(table)]
    obvious = layout.stock and not waste_can_play(layout)
    return [
        Button(
            "Draw",
            playing.move.id(turn, DRAW),
            Style.primary if obvious else Style.secondary,
            enabled=bool(layout.stock),
        ),
        Button(
            "Draw to next play",
            playing.draw_to_next_play.id(turn),
            enabled=can_draw_to_next_play(layout),
        ),
    ]


def all_up_button(table: Table) -> Button:
    layout = table.layout
    possible = any(map(layout.can_go_up, layout.exposed().values()))
    return Button("All up", playing.all_up.id(table.turn), enabled=possible)


def coaching(table: Table) -> list[Button]:
    rules = table.kind.rules
    return [*([_hint_button(table)] * rules.hints), *([undo_button(table)] * rules.undo)]


def undo_button(table: Table) -> Button:
    return Button("Undo", playing.undo.id(table.turn), enabled=table.can_undo)


def paged_menu(
    table: Table, placeholder: str, moves: Sequence[Button], page: int, last: Sequence[Button] = ()
) -> Menu:
    """A menu of moves and then `last`, with a way to the next page if they don't all fit."""
    if len(moves) + len(last) > MENU_OPTIONS:
        room = MENU_OPTIONS - len(last) - 1
        pages = -(-len(moves) // room)
        page %= pages
        following = (page + 1) % pages
        label = f"More moves (page {following + 1} of {pages})"
        onward = Button(label, playing.turn_menu.id(table.turn, following))
        moves = [*moves[page * room : (page + 1) * room], onward]
        placeholder += f" (page {page + 1})" if page else ""
    options = [Option(button.label, button.custom_id) for button in (*moves, *last)]
    return Menu(placeholder, Verb.MENU(*table.turn), options)


def _start_over_button(table: Table) -> Button:
    """Where tries are counted, a try that is still alive isn't thrown away by one slip."""
    harmless = table.stuck or table.kind.rules.undo
    control = playing.start_over if harmless else playing.ask_to_start_over
    style = Style.primary if table.stuck else Style.secondary
    return Button("Start over", control.id(table.turn), style, enabled=table.acted)


def _hint_button(table: Table) -> Button:
    """Once a hint is shown its button plays it, wherever else that move may be found."""
    if hint := table.hint:
        follow = playing.follow_hint.id(table.turn, hint.move, hint.cards)
        return Button("Play it", follow, Style.primary, emoji=HINT_MARK)
    if table.winnable_after is not None:
        back = playing.go_back.id(table.turn, table.winnable_after)
        return Button("Go back", back, Style.primary, emoji=HINT_MARK)
    return Button("Hint", playing.hint.id(table.turn))
