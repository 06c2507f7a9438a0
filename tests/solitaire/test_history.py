import pytest

from solitaire.history import History

TEXT = "1-f,d w-f,3-7,d d"


@pytest.mark.parametrize("text", ["", "1-f", ",d", TEXT])
def test_a_history_round_trips(text):
    assert str(History.from_text(text)) == text


def test_undo_takes_back_one_action_but_never_the_deals_own():
    assert str(History.from_text(TEXT).undone()) == "1-f,d w-f,3-7"
    assert str(History.from_text("1-f").undone()) == "1-f"


@pytest.mark.parametrize(("count", "text"), [(0, ""), (1, "1-f"), (2, "1-f,d"), (99, TEXT)])
def test_the_first_moves_keep_their_grouping(count, text):
    assert str(History.from_text(TEXT).first(count)) == text


def test_moves_after_the_last_card_up_are_not_counted():
    assert History.from_text(TEXT).moves_to_last_card_up == 3
