"""The buttons that the pad and the `moves` controls have in common."""

from collections.abc import Sequence

from bot.chat import ids
from bot.chat.message import MENU_OPTIONS, Button, Menu, Option, Style
from bot.chat.start_buttons import HELP, LEARN
from bot.games.view import GameView
from bot.table.words import HINT_MARK, play_label
from solitaire.moves import DRAW
from solitaire.plays import Play
from solitaire.shortcuts import can_draw_to_next_play, waste_can_play


def play_id(table: GameView, play: Play) -> str:
    if play.cards > 1:
        return ids.CARRY(table.ref, play.move, play.cards)
    return ids.MOVE(table.ref, play.move)


def play_button(table: GameView, play: Play, style: Style = Style.secondary) -> Button:
    return Button(play_label(table.layout, play), play_id(table, play), style)


def tools(table: GameView) -> list[Button]:
    unseen = Button("Unseen", ids.UNSEEN(table.ref))
    return [
        Button("Type moves", ids.OPEN_FORM(table.ref)),
        *([] if table.kind.rules.puzzle else [unseen]),
        HELP,
        Button("Give up", ids.ASK_TO_GIVE_UP(table.ref)),
    ]


def learning(table: GameView) -> list[Button]:
    """In grey, since on a table green sends a card up."""
    return (
        [LEARN._replace(style=Style.secondary)]
        if table.newcomer and not table.kind.rules.mistake
        else []
    )


def drawing(table: GameView) -> list[Button]:
    """The buttons that draw or, in a puzzle, the one that takes their place."""
    layout, ref = table.layout, table.ref
    if table.kind.rules.puzzle:
        return [_start_over_button(table)]
    obvious = layout.stock and not waste_can_play(layout)
    return [
        Button(
            "Draw",
            ids.MOVE(ref, DRAW),
            Style.primary if obvious else Style.secondary,
            enabled=bool(layout.stock),
        ),
        Button(
            "Draw to next play",
            ids.DRAW_TO_NEXT_PLAY(ref),
            enabled=can_draw_to_next_play(layout),
        ),
    ]


def all_up_button(table: GameView) -> Button:
    layout = table.layout
    possible = any(map(layout.can_go_up, layout.exposed().values()))
    return Button("All up", ids.ALL_UP(table.ref), enabled=possible)


def coaching(table: GameView) -> list[Button]:
    rules = table.kind.rules
    return [*([_hint_button(table)] * rules.hints), *([undo_button(table)] * rules.undo)]


def undo_button(table: GameView) -> Button:
    return Button("Undo", ids.UNDO(table.ref), enabled=table.can_undo)


def paged_menu(
    table: GameView,
    placeholder: str,
    moves: Sequence[Button],
    page: int,
    last: Sequence[Button] = (),
) -> Menu:
    """A menu of moves and then `last`, with a way to the next page if they don't all fit."""
    if len(moves) + len(last) > MENU_OPTIONS:
        room = MENU_OPTIONS - len(last) - 1
        pages = -(-len(moves) // room)
        page %= pages
        following = (page + 1) % pages
        label = f"More moves (page {following + 1} of {pages})"
        onward = Button(label, ids.MENU_PAGE(table.ref, following))
        moves = [*moves[page * room : (page + 1) * room], onward]
        placeholder += f" (page {page + 1})" if page else ""
    options = [Option(button.label, button.custom_id) for button in (*moves, *last)]
    return Menu(placeholder, ids.MENU(table.ref), options)


def _start_over_button(table: GameView) -> Button:
    """Where tries are counted, a try that is still alive isn't thrown away by one slip."""
    harmless = table.stuck or table.kind.rules.undo
    tap = ids.START_OVER if harmless else ids.ASK_TO_START_OVER
    style = Style.primary if table.stuck else Style.secondary
    return Button("Start over", tap(table.ref), style, enabled=table.acted)


def _hint_button(table: GameView) -> Button:
    """Once a hint is shown its button plays it, wherever else that move may be found."""
    if hint := table.hint:
        follow = ids.FOLLOW_HINT(table.ref, hint.move, hint.cards)
        return Button("Play it", follow, Style.primary, emoji=HINT_MARK)
    if table.winnable_after is not None:
        back = ids.GO_BACK(table.ref, table.winnable_after)
        return Button("Go back", back, Style.primary, emoji=HINT_MARK)
    return Button("Hint", ids.HINT(table.ref))
