"""The menu and the last row, which the pad and the `moves` controls have in common."""

from collections.abc import Sequence

from bot.chat import ids
from bot.chat.message import MENU_OPTIONS, Button, Menu, Option, Style
from bot.chat.start_buttons import HELP, LEARN, WARM_UP
from bot.games.view import GameView
from bot.languages import _, button_label, current, in_context
from bot.table.prompts import AnyPrompt, MenuPage
from bot.table.teaching import needs_warm_up
from bot.table.words import play_label
from solitaire.moves import DRAW
from solitaire.plays import Play
from solitaire.shortcuts import can_draw_to_next_play, waste_can_play


def play_id(table: GameView, play: Play) -> str:
    if play.cards > 1:
        return ids.CARRY(table.ref, play.move, play.cards)
    return ids.MOVE(table.ref, play.move)


def play_button(table: GameView, play: Play, style: Style = Style.secondary) -> Button:
    return Button(play_label(table.layout, play), play_id(table, play), style)


def all_up_button(table: GameView) -> Button:
    layout = table.layout
    possible = any(map(layout.can_go_up, layout.exposed().values()))
    # Translators: Sends every card that can go to the foundations. It shares a row with three
    # cards, so at most 6 letters, or 3 in Japanese. An arrow helps: "Alle ↑".
    return Button(button_label("All up"), ids.ALL_UP(table.ref), enabled=possible)


def undo_button(table: GameView) -> Button:
    """Make `Undo`. Beside `Play it` there is room only for its sign."""
    # Translators: Draw, Skip, Undo and Hint share a row, with about 16 letters in all, or 8 in
    # Japanese. A sign such as ↩ may stand for a word that is too long.
    label = button_label("Undo")
    return Button("↩" if table.hint else label, ids.UNDO(table.ref), enabled=table.can_undo)


def last_row(table: GameView) -> list[Button]:
    """Make the bottom row. No tap puts in its own spot a button whose work can't be undone."""
    rules, first = table.kind.rules, _first_buttons(table)
    if table.winnable_after is not None:
        # Translators: Undoes moves until the puzzle can be won. At most 7 letters.
        label = button_label("Go back")
        first = [Button(label, ids.GO_BACK(table.ref, table.winnable_after), Style.primary)]
    return [
        *first,
        *([undo_button(table)] if rules.undo else []),
        *(_hint_buttons(table) if table.can_hint else _offers(table)[:1]),
    ]


def more_menu(table: GameView, moves: Sequence[Button], prompt: AnyPrompt | None) -> Menu:
    """List the moves that have no button, and then the tools. Too many moves are put on pages."""
    tools, placeholder = _tools(table), _("More…")
    if moves and current().spoken:  # No picture shows that there are others.
        placeholder = _("More moves…")
    if len(moves) + len(tools) > MENU_OPTIONS:
        room = MENU_OPTIONS - len(tools) - 1
        pages = -(-len(moves) // room)
        page = prompt.number % pages if isinstance(prompt, MenuPage) else 0
        following = (page + 1) % pages
        label = _("More moves (page {page} of {pages})", page=following + 1, pages=pages)
        onward = Button(label, ids.MENU_PAGE(table.ref, following))
        moves = [*moves[page * room : (page + 1) * room], onward]
        placeholder = _("More… (page {page})", page=page + 1) if page else placeholder
    options = [Option(button.label, button.custom_id) for button in (*moves, *tools)]
    return Menu(placeholder, ids.MENU(table.ref), options)


def _first_buttons(table: GameView) -> list[Button]:
    """Begin the last row: `Draw` and `Skip`, or in a puzzle `Start over` or, if shared, `Bump`."""
    rules = table.kind.rules
    if not rules.tries:
        return _draw_buttons(table)
    return [_bump_button(table) if rules.shared else _start_over_button(table)]


def _bump_button(table: GameView) -> Button:
    # Translators: Posts a shared table again at the bottom of the chat. At most 10 letters.
    return Button(button_label("Bump"), ids.BUMP(table.ref))


def _tools(table: GameView) -> list[Button]:
    rules, ref = table.kind.rules, table.ref
    tools = [Button(button_label("Type moves"), ids.OPEN_FORM(ref))]
    if not rules.tries:
        # Translators: In a menu. Lists the cards that are still in the stock.
        tools.append(Button(button_label("Unseen"), ids.UNSEEN(ref)))
    if rules.shared and not rules.tries:
        tools.insert(0, _bump_button(table))
    if table.can_undo and (rules.shared or not rules.tries):
        tools.append(Button(button_label("Start over"), ids.ASK_TO_START_OVER(ref)))
    without_button = _offers(table)[0 if table.can_hint else 1 :]
    return [*tools, *without_button, HELP, Button(button_label("Give up"), ids.ASK_TO_GIVE_UP(ref))]


def _offers(table: GameView) -> list[Button]:
    """What a table offers as it is opened or stuck. All are grey, as green sends a card up."""
    offers = [WARM_UP] if needs_warm_up(table) and not table.kind.rules.lesson else []
    if table.answer_day:
        # Translators: It shares a row with "Start over", with about 27 letters in all.
        offers.append(
            Button(button_label("Yesterday's answer"), ids.ANSWER(table.answer_day.toordinal()))
        )
    if table.newcomer and not table.kind.rules.lesson:
        offers.append(LEARN._replace(style=Style.secondary))
    return offers


def _draw_buttons(table: GameView) -> list[Button]:
    layout, ref = table.layout, table.ref
    obvious = layout.stock and not waste_can_play(layout) and not table.hint
    style = Style.primary if obvious else Style.secondary
    return [
        # Translators: Turns over a card of the stock. Draw, Skip, Undo and Hint share a row, with
        # about 16 letters in all, or 8 in Japanese.
        Button(button_label("Draw"), ids.MOVE(ref, DRAW), style, enabled=bool(layout.stock)),
        Button(
            _skip_label(table), ids.DRAW_TO_NEXT_PLAY(ref), enabled=can_draw_to_next_play(layout)
        ),
    ]


def _skip_label(table: GameView) -> str:
    if table.can_hint:
        # Translators: Draw, Skip, Undo and Hint share a row, with about 16 letters in all, or 8 in
        # Japanese. The sign » may stand for Skip.
        return in_context("button beside Undo and Hint", "Skip")
    # Translators: Draws until a card can be played. At most 8 letters.
    return button_label("Skip")


def _start_over_button(table: GameView) -> Button:
    """Make `Start over`. It asks first unless stuck, so that a slip can't end a live try."""
    practice, lost = table.kind.rules.undo, table.stuck or table.no_hint
    tap = ids.START_OVER if table.stuck else ids.ASK_TO_START_OVER
    style = Style.primary if lost and not practice else Style.secondary
    # Translators: It shares a row with Undo and "Go back", with about 22 letters in all.
    return Button(button_label("Start over"), tap(table.ref), style, enabled=table.acted)


def _hint_buttons(table: GameView) -> list[Button]:
    """Make `Hint`, or `Play it` once a hint is shown. With no undo there is room for both."""
    undo, hint = table.kind.rules.undo, table.hint
    style = Style.primary if table.stuck and undo and not table.no_hint else Style.secondary
    # Translators: Draw, Skip, Undo and Hint share a row, with about 16 letters in all.
    ask = Button(button_label("Hint"), ids.HINT(table.ref), style, enabled=not hint)
    if hint is None:
        return [ask]
    # Translators: Plays the hinted move. It takes Hint's place: at most 6 letters.
    label = button_label("Play it")
    follow = Button(label, ids.FOLLOW_HINT(table.ref, hint.move, hint.cards), Style.primary)
    return [follow] if undo else [ask, follow]
