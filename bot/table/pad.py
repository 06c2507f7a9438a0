"""The pad: a button for each pile, always in the same slot, and a menu for every other move."""

from collections import Counter
from collections.abc import Mapping

from bot.chat import ids
from bot.chat.message import Button, Row, Style
from bot.games.view import GameView
from bot.table import buttons
from bot.table.prompts import AnyPrompt
from solitaire.layout import Layout
from solitaire.moves import SOURCES, WASTE, Place, place_code
from solitaire.pad import Destination, all_taps, destination
from solitaire.plays import Play, effect, head, plays

_ROW_SLOTS = 4
"""A fifth button would wrap on a phone."""
LETTERS_IN_A_ROW = 12
LETTERS_BESIDE_ALL_UP = 8
"""With no more than these, a row fits on a phone and a tap hardly moves its buttons."""
_SMALL_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NO_CARD = "——"
"""It is about as wide as a card's name, so that its neighbours stay in place."""
_STYLES = {
    Destination.UP: Style.success,
    Destination.ONTO_CARD: Style.primary,
    Destination.EMPTY_COLUMN: Style.secondary,
}

_Taps = Mapping[Place, list[Play]]


def pad_rows(table: GameView, prompt: AnyPrompt | None) -> list[Row]:
    taps = all_taps(table.layout)
    labels = _labels(table.layout, taps)
    slots = [_button(table, it, labels.get(it, _NO_CARD), taps[it]) for it in SOURCES]
    *full, last = (slots[start : start + _ROW_SLOTS] for start in range(0, len(slots), _ROW_SLOTS))
    others = [buttons.play_button(table, play) for play in _other_plays(table.layout, taps)]
    return [
        *(_fitted(row, LETTERS_IN_A_ROW) for row in full),
        [*_fitted(last, LETTERS_BESIDE_ALL_UP), buttons.all_up_button(table)],
        buttons.more_menu(table, others, prompt),
        buttons.last_row(table),
    ]


def _labels(layout: Layout, taps: _Taps) -> dict[Place, str]:
    """Name each card that will move, and its column in small digits if its twin is on the pad."""
    exposed = layout.exposed()
    heads = {place: head(layout, it[0]) for place, it in taps.items() if it}
    piles_with = Counter(card for _place, card in {*heads.items(), *exposed.items()})
    return {place: str(card) for place, card in exposed.items()} | {
        place: f"{_small_number(place)}{card}" if piles_with[card] > 1 else str(card)
        for place, card in heads.items()
    }


def _small_number(place: Place) -> str:
    return "" if place == WASTE else "".join(_SMALL_DIGITS[int(it)] for it in place_code(place))


def _fitted(row: list[Button], letters: int) -> list[Button]:
    """Drop as many piles' numbers as a row needs to fit. A button's slot still tells its pile."""
    for index in reversed(range(len(row))):
        if sum(len(button.label) for button in row) > letters:
            row[index] = row[index]._replace(label=row[index].label.lstrip(_SMALL_DIGITS))
    return row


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
