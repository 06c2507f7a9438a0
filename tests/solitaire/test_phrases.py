import pickle
from datetime import date

import pytest

from solitaire.cards import Card
from solitaire.deals import deal, read_deal_number
from solitaire.errors import Refusal
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, SOURCES
from solitaire.phrases import Phrase
from solitaire.plays import Play, after_play, single_moves
from solitaire.solver.hints import hint_play
from solitaire.solver.moments import assess
from tests.support.languages import MARKED, unmarked_words

CARDS = [Card.from_code(code) for code in ("7H", "TS", "AC")]


def test_a_phrase_is_its_english_text():
    phrase = Phrase("{cards}: {points} on {day}.", cards=CARDS, points=1500, day=date(2026, 3, 4))
    assert phrase == "7♥, 10♠ and A♣: 1,500 on 4 Mar."


def test_a_refusal_can_still_be_translated_after_it_comes_from_a_worker():
    moves = Phrase.plural("{count} move.", "{count} moves.", count=2)
    refusal = Refusal(Phrase.sentences(Phrase("Not {card}.", card=CARDS[0]), None, moves))
    copy = pickle.loads(pickle.dumps(refusal))
    assert (str(copy), MARKED.say(copy.phrase)) == ("Not 7♥. 2 moves.", "Not¤ 7♥. 2 moves¤.")


def test_every_refusal_of_a_play_can_be_translated():
    refusals = []
    for play in (Play(a, b, n) for a in SOURCES for b in (*COLUMNS, FOUNDATION) for n in (1, 2)):
        try:
            after_play(deal(1).layout, play)
        except Refusal as refusal:
            refusals.append(MARKED.say(refusal.phrase))
    assert len(refusals) > 200
    assert unmarked_words(refusals) == []


def test_hints_and_advice_can_be_translated():
    position, reasons = deal(1), []
    for _ in range(25):
        hint = hint_play(position.layout)
        reasons.append(hint.reason)
        position = position.after_all(single_moves(position.layout, hint.play))
    advice = [moment.reason for moment in assess(deal(1), [DRAW] * 40).moments]
    assert advice
    assert unmarked_words([MARKED.say(it) for it in reasons + advice]) == []


@pytest.mark.parametrize("text", ["52.000", "52 000", "52\u202f000", "52\xa0000", "５２，０００"])
def test_a_deal_number_is_read_as_any_language_groups_it(text):
    assert read_deal_number(text) == 52_000


def test_a_refusal_fills_in_its_values_and_leaves_other_braces_alone():
    assert str(Refusal("Not {card}.", card="{a}")) == "Not {a}."
    assert str(pickle.loads(pickle.dumps(Refusal("Not {a} or {.")))) == "Not {a} or {."
