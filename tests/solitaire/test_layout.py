from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire.cards import DECK, Card, Suit
from solitaire.deals import LAST_DEAL, deal
from solitaire.errors import IllegalMove
from solitaire.moves import COLUMNS, FOUNDATION, SOURCES, Move, read_moves
from tests.reference import reference
from tests.support.positions import cards, position
from tests.support.winning import WINNING_MOVES, WON_DEAL


@pytest.mark.parametrize("name", ["walks", "wins"])
def test_every_reference_game_agrees_move_by_move(name):
    for game in reference(name):
        now = deal(int(game["deal"]))
        for step in game["steps"]:
            assert sorted(map(str, now.layout.legal_moves())) == sorted(step["legal"])
            now = now.after(Move.from_code(step["move"]))
        layout, final = now.layout, game["final"]
        assert [[card.code for card in column] for column in layout.columns] == final["columns"]
        assert [card.code for card in layout.waste] == final["waste"]
        assert (layout.stock, layout.cards_up) == (final["stock"], final["foundation_cards"])
        assert sorted(map(str, layout.legal_moves())) == sorted(final["legal"])
        assert layout.won == (name == "wins")


def test_a_win_is_52000_points():
    assert deal(WON_DEAL).after_all(WINNING_MOVES).layout.points == 52_000


@settings(max_examples=25)
@given(st.integers(1, LAST_DEAL), st.randoms(use_true_random=False))
def test_there_are_always_104_cards_and_the_unseen_are_the_stock(number, random):
    now = deal(number)
    for _ in range(150):
        layout = now.layout
        up = [
            Card(r, suit)
            for suit in Suit
            for top in layout.reached(suit)
            for r in range(1, top + 1)
        ]
        lying = [card for place in SOURCES for card in layout.pile(place)]
        assert Counter([*up, *lying, *now.stock]) == Counter(DECK * 2)
        assert list(layout.unseen()) == sorted(now.stock, key=lambda card: (card.suit, card.rank))
        if not (legal := list(layout.legal_moves())):
            break
        now = now.after(random.choice(legal))


def test_exactly_the_listed_moves_can_be_played():
    now = deal(WON_DEAL)
    every = [Move(source, target) for source in SOURCES for target in (*COLUMNS, FOUNDATION)]
    for played in WINNING_MOVES:
        legal = set(now.layout.legal_moves())
        for move in set(every) - legal:
            with pytest.raises(IllegalMove):
                now.after(move)
        assert all(now.after(move) != now for move in legal)
        now = now.after(played)


def test_playing_the_waste_uncovers_the_card_below():
    now = position("8H", waste="6H 7H").after_all(read_moves("w-1 w-1"))
    assert now.layout.columns[0] == cards("8H 7H 6H")
