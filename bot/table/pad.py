"""The pad: a button for each pile, always in the same slot, and a menu for every other move."""

from collections import Counter
from collections.abc import Mapping

from bot.chat import ids
from bot.chat.message import Button, Row, Style
from bot.games.view import GameView
from bot.table import buttons
from bot.table.prompts import AnyPrompt, MenuPage, WhichTwin
from bot.table.words import run_name
from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, SOURCES, Place, place_code
from solitaire.pad import Destination, destination, tapped
from solitaire.plays import Play, effect, head, plays

_ROW_SLOTS = 4
"""A phone wraps a fifth."""
_NO_CARD = "——"
"""As wide as a card's name, so that its neighbours stay put."""
_STYLES = {
    Destination.UP: Style.success,
    Destination.ONTO_CARD: Style.primary,
    Destination.EMPTY_COLUMN: Style.secondary,
}

_Taps = Mapping[Place, list[Play]]


def pad_rows(table: GameView, prompt: AnyPrompt | None) -> list[Row]:
    taps = {source: tapped(table.layout, source) for source in SOURCES}
    labels = _labels(table.layout, taps)
    slots = [_button(table, source, labels[source], taps[source]) for source in SOURCES]
    slots.append(buttons.all_up_button(table))
    others = [buttons.play_button(table, play) for play in _other_plays(table.layout, taps)]
    page = prompt.number if isinstance(prompt, MenuPage) else 0
    if isinstance(prompt, WhichTwin):
        last = [buttons.play_button(table, play, Style.primary) for play in taps[prompt.source]]
        last.append(Button("Cancel", ids.LOOK(table.ref)))
    else:
        last = [*buttons.drawing(table), *buttons.coaching(table), *buttons.learning(table)]
    return [
        *(slots[start : start + _ROW_SLOTS] for start in range(0, len(slots), _ROW_SLOTS)),
        buttons.paged_menu(table, "More…", others, page, buttons.tools(table)),
        last,
    ]


def _labels(layout: Layout, taps: _Taps) -> dict[Place, str]:
    """The card that will move, with no more than it needs."""
    labels = dict.fromkeys(SOURCES, _NO_CARD)
    cards = layout.exposed() | {source: head(layout, it[0]) for source, it in taps.items() if it}
    copies = Counter(cards.values())
    for source, card in cards.items():
        play = next(iter(taps[source]), None)
        place = f"{place_code(source).upper()}:" if play and copies[card] > 1 else ""
        up = "↑" if play and play.target == FOUNDATION else ""
        labels[source] = f"{place}{run_name(layout, play) if play else card}{up}"
    return labels


def _button(table: GameView, source: Place, label: str, choices: list[Play]) -> Button:
    if not choices:
        return Button(label, ids.BLANK(source), enabled=False)
    play, *twin = choices
    asking = ids.ASK_WHICH_TWIN(table.ref, source)
    style = _STYLES[destination(table.layout, play)]
    return Button(label, asking if twin else buttons.play_id(table, play), style)


def _other_plays(layout: Layout, taps: _Taps) -> list[Play]:
    on_pad = {effect(layout, play) for choices in taps.values() for play in choices}
    others = [play for play in plays(layout) if effect(layout, play) not in on_pad]
    return sorted(others, key=lambda play: destination(layout, play))
