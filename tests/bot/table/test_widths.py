"""No row of buttons wraps on a phone, as Chromium lays it out."""

from datetime import date
from itertools import product

import pytest

from bot.chat.message import Button, Extras, Menu
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.chat.text import with_text_suits
from bot.features.account.messages import settings_message
from bot.features.help.messages import Page, help_page
from bot.kinds import Kind
from bot.store.records import Controls, Outcome, Preferences
from bot.table.controls import controls
from bot.table.finished import finished_rows
from bot.table.move_buttons import LETTERS_IN_A_PAIR
from bot.table.prompts import Prompt
from solitaire.cards import Card
from solitaire.deals import deal
from solitaire.moves import DRAW
from solitaire.solver import Hint
from tests.browser import CHROMIUM, chromium, measure_rows
from tests.tables import table_of

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

CARDS = [str(Card.from_code(rank + suit)) for rank in "A23456789TJQK" for suit in "SHCD"]


@pytest.fixture(scope="module")
def measure():
    with chromium() as browser:
        yield lambda rows: measure_rows(browser, [[*map(with_text_suits, row)] for row in rows])


def too_wide(measure, rows):
    return [(row.buttons, row.spare) for row in measure(rows) if row.wraps]


def widest(measure, labels):
    labels = list(labels)
    spares = [row.spare for row in measure([it] for it in labels)]
    return min(zip(spares, labels, strict=True))[1]


def test_the_pad_fits_with_the_widest_label_in_every_slot(measure):
    slots = [
        widest(measure, [label for card in CARDS for label in (f"{place}:{card}", f"{card}↑")])
        for place in [*range(1, 11), "W"]
    ]
    rows = [slots[:4], slots[4:8], [*slots[8:], "All up"], ["→9", "→10", "Cancel"]]
    assert too_wide(measure, rows) == []


def test_any_two_moves_that_may_share_a_row_fit_in_it(measure):
    cards = [widest(measure, [it for it in CARDS if len(it) == size]) for size in (2, 3)]
    targets = [" up", "→empty", *(f"→{c}{n}" for c in cards for n in ("", " (4)", " (10)"))]
    parts = product(("4", "10", "W"), cards, ("", "×4", "×12"), targets)
    labels = [f"{place}: {card}{run}{target}" for place, card, run, target in parts]
    sizes = {len(it) for it in labels}
    worst = [widest(measure, [it for it in labels if len(it) == size]) for size in sizes]
    pairs = [it for it in product(worst, worst) if len("".join(it)) <= LETTERS_IN_A_PAIR]
    assert too_wide(measure, [*pairs, *([it] for it in worst)]) == []


def test_every_other_row_of_a_table_of_help_and_of_settings_fits(measure):
    layout = deal(1).layout
    states = [{}, {"hint": Hint(DRAW, "")}, {"newcomer": True}, {"tries": 3}]
    rows = [
        controls(table_of(layout, kind=kind, **state), prompt)[-1]
        for kind, state, prompt in product(Kind, states, [None, *Prompt])
    ]
    for tries in (1, 3):
        offer = {"tries": tries, "answer_day": date(2026, 3, 9)}
        rows.append(controls(table_of(layout, kind=Kind.PUZZLE, **offer))[-1])
    rows.append(controls(table_of(layout, kind=Kind.PRACTICE_PUZZLE, winnable_after=0))[-1])
    links = (Button("Leaderboard", "board"),)
    for kind, outcome, onward, number in product(Kind, Outcome, (None, DAILY, PUZZLE), (1, 5)):
        table = table_of(layout, kind=kind, outcome=outcome, deal=number)
        rows += finished_rows(table, Extras(next_up=onward, links=links))
    rows += [row for page in Page for row in help_page(page).rows]
    rows += settings_message(Preferences(autoplay=False, controls=Controls.MOVES)).rows
    labels = {tuple(it.label for it in row) for row in rows if not isinstance(row, Menu)}
    assert too_wide(measure, labels) == []
