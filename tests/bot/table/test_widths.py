"""No row of buttons wraps on a phone, as Chromium lays it out."""

from datetime import date
from itertools import accumulate, pairwise, product

import pytest

from bot.chat.message import Button, Extras, Menu
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.chat.text import with_text_suits
from bot.features.account.messages import settings_message
from bot.features.help.messages import Page, help_page
from bot.features.server.messages import welcome
from bot.kinds import Kind
from bot.languages import LANGUAGES, button_label, say, speaking
from bot.store.records.games import Controls, Outcome, Preferences
from bot.table.controls import controls
from bot.table.finished import finished_rows
from bot.table.move_buttons import LETTERS_IN_A_PAIR
from bot.table.pad import LETTERS_BESIDE_ALL_UP, LETTERS_IN_A_ROW
from bot.table.prompts import Prompt
from solitaire.cards import Card
from solitaire.deals import deal
from solitaire.moves import DRAW
from solitaire.position import Position
from solitaire.solver import Hint
from tests.support.browser import CHROMIUM, chromium, measure_rows
from tests.support.tables import table_of
from tests.support.winning import WINNING_MOVES, WON_DEAL

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"),
]

GAP = 8
CARDS = [str(Card.from_code(rank + suit)) for rank in "A23456789TJQK" for suit in "SHCD"]


def test_no_row_wraps_with_the_widest_labels_that_it_can_have():
    """All rows are measured in two goes, because each go loads a page."""
    moves = move_labels()
    with chromium() as browser:

        def measure(rows):
            return measure_rows(browser, [[*map(with_text_suits, row)] for row in rows])

        labels = [*moves, *CARDS]
        spare = {it: row.spare for it, row in zip(labels, measure(zip(labels)), strict=True)}
        cards = [min((it for it in CARDS if len(it) == size), key=spare.get) for size in (2, 3)]
        by_length = {len(it): it for it in sorted(moves, key=spare.get, reverse=True)}
        pairs = product(by_length.values(), repeat=2)
        rows = [
            *pad_rows(cards),
            *zip(by_length.values()),
            *(pair for pair in pairs if len("".join(pair)) <= LETTERS_IN_A_PAIR),
        ]
        for language in LANGUAGES.values():
            with speaking(language):
                rows += [*last_pad_rows(cards), *other_rows()]
                rows.append(["→9", "→10", button_label("Cancel")])
        assert [(it.buttons, it.spare) for it in measure(rows) if it.wraps] == []


def test_no_tap_of_a_whole_game_moves_a_button_from_under_the_thumb():
    positions = accumulate(WINNING_MOVES, Position.after, initial=deal(WON_DEAL))
    pads = [controls(table_of(it.layout))[:3] for it in positions]
    labels = {say(button.label) for pad in pads for row in pad for button in row}
    with chromium() as browser:
        empty, *rows = measure_rows(browser, [[], *([with_text_suits(it)] for it in labels)])
    width = {it: empty.spare - GAP - row.spare for it, row in zip(labels, rows, strict=True)}
    assert empty.spare - GAP == 284

    def spans(pad):
        for row in pad:
            ends = accumulate(width[it.label] + GAP for it in row)
            yield from ((end - width[it.label], end) for it, end in zip(row, ends, strict=True))

    for before, after in pairwise(pads):
        for old, (left, right) in zip(spans(before), spans(after), strict=True):
            assert left < sum(old) / 2 < right


def pad_rows(cards):
    """Every row that the pad can make of these cards, with and without their columns' numbers."""
    return [*filled("¹²³⁴", cards, LETTERS_IN_A_ROW), *filled("⁵⁶⁷⁸", cards, LETTERS_IN_A_ROW)]


def last_pad_rows(cards):
    rows = [*filled(["⁹", "¹⁰", ""], cards, LETTERS_BESIDE_ALL_UP), *product(cards, repeat=3)]
    return [(*row, button_label("All up")) for row in rows]


def filled(numbers, cards, letters):
    slots = [["——", *cards, *(number + it for it in cards)] for number in numbers]
    return [it for it in product(*slots) if len("".join(it)) <= letters]


def move_labels():
    """Labels of the `moves` controls, of every form, with the widest rank of each length."""
    labels = []
    for suit in "♠♥♣♦":
        cards = [f"Q{suit}", f"10{suit}"]
        onto = [f"→{card}{column}" for card in cards for column in ("", " (4)", " (10)")]
        parts = product(("4", "10", "W"), cards, ("", "×4", "×12"), ["↑", "→4", "→10", *onto])
        labels += [f"{place}: {card}{run}{target}" for place, card, run, target in parts]
    return [it for it in labels if not (it.startswith("W") and "×" in it)]  # The waste has no run.


def other_rows():
    """The last rows of every kind of table, and the rows of finished ones, help and settings."""
    layout = deal(1).layout
    states = [{}, {"hint": Hint(DRAW, ""), "tries": 3}, {"newcomer": True}, {"tries": 3}]
    states.append({"tries": 2, "stuck": True})
    rows = [
        row
        for kind, state, prompt in product(Kind, states, [None, *Prompt])
        for row in controls(table_of(layout, kind=kind, **state), prompt)[-2:]
    ]
    for tries in (1, 3):
        offer = {"tries": tries, "answer_day": date(2026, 3, 9)}
        rows.append(controls(table_of(layout, kind=Kind.PUZZLE, **offer))[-1])
    rows.append(controls(table_of(layout, kind=Kind.PRACTICE_PUZZLE, winnable_after=0))[-1])
    links = (Button(button_label("Scores"), "board"),)
    for kind, outcome, onward, number in product(Kind, Outcome, (None, DAILY, PUZZLE), (1, 5)):
        table = table_of(layout, kind=kind, outcome=outcome, deal=number)
        rows += finished_rows(table, Extras(next_up=onward, links=links))
    rows += [row for page in Page for row in help_page(page).rows]
    rows += welcome(picture=False).rows
    rows += settings_message(Preferences(autoplay=False, controls=Controls.MOVES)).rows
    return {tuple(say(it.label) for it in row) for row in rows if not isinstance(row, Menu)}
