"""A table in other languages than English."""

import re
from datetime import date
from itertools import product
from unittest.mock import AsyncMock

import pytest
from hypothesis import given

from bot import languages
from bot.chat import ids
from bot.chat.message import Extras, Message
from bot.chat.text import numbered, with_english_noun, word_count
from bot.games.view import Contribution, NoHint, named_plays
from bot.kinds import Kind
from bot.languages import LANGUAGES, say, speaking
from bot.store.records.games import Outcome
from bot.table.controls import controls
from bot.table.finished import finished_rows
from bot.table.news import what_happened
from bot.table.prompts import Prompt, WhichTwin
from bot.table.status import result, status
from bot.table.words import alt_text, figures, play_label
from solitaire.deals import deal, read_deal_number
from solitaire.errors import InvalidDeal, InvalidMove
from solitaire.lines import MOVE_LIMIT, Line, play_line
from solitaire.moves import DRAW, read_moves
from solitaire.plays import plays, single_moves
from solitaire.puzzles import read_puzzle_number
from solitaire.solver import Difficulty
from tests.support.languages import MARKED, unmarked_words
from tests.support.positions import position, roomy_positions
from tests.support.tables import table_of, with_moves
from tests.walks.table import tap

every_language = pytest.mark.parametrize(
    "language", [MARKED, *LANGUAGES.values()], ids=lambda it: it.code
)


class Wordy(languages.Language):
    def template(self, wording, count):
        return super().template(wording, count) + " word" * 20


class German(languages.Language):
    def template(self, wording, count):
        return wording.text.replace("Deal", "Spiel").replace("Puzzle", "Rätsel")


@pytest.mark.parametrize("kind", Kind)
def test_no_state_of_a_table_has_an_untranslated_word(kind):
    states = [
        *({"outcome": it, "par": par} for it, par in product(Outcome, (None, -1, 1))),
        *({"difficulty": it, "acted": False} for it in Difficulty),
        *({"no_hint": it, "hinted": True} for it in NoHint),
        {"stuck": True},
        {"newcomer": True},
        {"undone": True, "changed_by": "Ann"},
        {"late_for": date(2026, 3, 9), "answer_day": date(2026, 3, 9), "winnable_after": 0},
        {"outcome": Outcome.WON, "credits": (Contribution("Ann", 1_000),) * 9},
    ]
    prompts = [*Prompt, WhichTwin(7)]
    cases = [*product(states, [None], (table_of, with_moves)), *product([{}], prompts, [table_of])]
    for state, prompt, make in cases:
        table = make(deal(1).layout, kind=kind, deal=1, **state)
        with speaking(MARKED):
            if table.outcome:
                text, rows = result(table, Extras(), str), finished_rows(table, Extras())
            else:
                text, rows = status(table, prompt, str), controls(table, prompt)
            shown = [text, figures(table), Message("", rows).to_send()["view"].to_components()]
        assert unmarked_words(shown, names=["Ann"]) == []


@pytest.mark.parametrize(
    "typed",
    ["draw 3", "x", "f3", "1e", "1-2", "J♠×3", "10♠×2", "7♥", "7♥ 3♥", "9♣", "9♣ A♦", "A♦", "3:7♥"],
)
def test_a_refused_line_has_no_untranslated_word(typed):
    columns = ("2C JS TS", "QS", "2C 8H", "3S 8H", "7H", "2D", "9C", "9C", "5D")
    full, roomy = (position(*columns, it, waste="3H", up="AD", stock="9D") for it in ("5D", ""))
    refusals = []
    for now in (full, roomy):
        try:
            refusals.append(play_line(now, typed).stopped)
        except InvalidMove as unreadable:
            refusals.append(unreadable)
    said = [MARKED.say(it.phrase) for it in refusals if it]
    assert said
    assert unmarked_words(said, names=[typed]) == []


async def test_a_public_table_is_in_the_servers_language_whoever_taps_it(room, ann, monkeypatch):
    monkeypatch.setattr(room.services.languages, "of_server", AsyncMock(return_value=MARKED))
    assert "Draw" in (await ann.slash("practice", deal="1")).buttons
    table = await ann.slash("practice", deal="1", public=True)
    for declared in (ids.UNSEEN, ids.ASK_TO_GIVE_UP, ids.GIVE_UP):
        assert unmarked_words([table.text, table.picture]) == []
        table = await tap(table, declared)
    assert unmarked_words([table.text, table.picture, table.rows]) == []


@given(roomy_positions)
def test_a_moves_label_pastes_back_in_any_language(now):
    for play in plays(now.layout):
        with speaking(MARKED):
            label = play_label(now.layout, play)
        assert play_line(now, label) == Line(single_moves(now.layout, play))


@pytest.mark.parametrize("language", [German(), *LANGUAGES.values()], ids=lambda it: it.code)
def test_a_number_pastes_back_but_a_puzzles_is_not_taken_for_a_deals(language):
    readers = {Kind.PRACTICE: read_deal_number, Kind.PRACTICE_PUZZLE: read_puzzle_number}
    with speaking(language):
        for printed, (kind, read) in product(readers, readers.items()):
            pasted = with_english_noun(say(numbered(printed, 31_999)))
            if printed is kind:
                assert read(pasted) == 31_999
            else:
                with pytest.raises(InvalidDeal, match="other cards"):
                    read(pasted)


@every_language
def test_the_longest_alt_text_fits_whole(language):
    layout = deal(1).after_all([DRAW] * 63).layout
    table = table_of(layout, kind=Kind.DAILY, moves=MOVE_LIMIT)
    with speaking(language):
        assert len(f"{figures(table)}. {alt_text(layout)}") <= 1_024


def test_the_last_move_is_told_however_wordy_the_language():
    last = tuple(named_plays(deal(1), read_moves("8-4 d")))
    with speaking(Wordy()):
        assert what_happened(table_of(deal(1).layout, last=last)).startswith("…Drew 9♣.")


@pytest.mark.parametrize(
    ("text", "words"),
    [("Drew 9♣ · 7♦.", 3), ("9♣をめくりました。", 4), ("すべてのカードを組札へ送ります。", 5)],
)
def test_japanese_is_counted_by_the_room_that_it_takes(text, words):
    assert word_count(text) == words


class French(languages.Language):
    def template(self, wording, count):
        return re.sub("(?=[:;])", "\u00a0", super().template(wording, count))


def test_a_language_decides_the_spacing_of_every_colon_and_semicolon():
    table = table_of(deal(1).layout, kind=Kind.SHARED, undone=True, changed_by="Ann")
    with speaking(French()):
        shown = status(table, name=str) + alt_text(table.layout)
    assert set(re.findall(".[:;]", shown)) == {"\u00a0:", "\u00a0;"}
