import pytest

from solitaire.deals import LAST_DEAL, deal, read_deal_number
from solitaire.errors import InvalidDeal
from tests.reference import reference
from tests.support.positions import cards


def test_every_reference_deal_agrees():
    for record in reference("deals"):
        layout, stock = deal(int(record["deal"]))
        assert [[card.code for card in column] for column in layout.columns] == record["columns"]
        assert [card.code for card in layout.waste] == record["waste"]
        assert [card.code for card in stock] == record["stock"]


@pytest.mark.parametrize(
    ("number", "column", "waste", "draws"),
    [
        (1, "3D AS KD 7D", "3S", "9C 7D 4S"),
        (31999, "3D 5S 2H 8D", "9H", "2D 3H 5H"),
        (32000, "KH 3C 7C 7H", "5H", "JD 4S 8C"),
    ],
)
def test_a_deal_number_is_a_promise(number, column, waste, draws):
    layout, stock = deal(number)
    assert (layout.columns[0], layout.waste, stock[:3]) == (
        cards(column),
        cards(waste),
        cards(draws),
    )


@pytest.mark.parametrize(
    "text",
    ["1234567", "#1234567", " # 1,234,567 ", "1.234.567", "1_234_567", "1\u202f234\u00a0567",
     "１２３４５６７", "\u200e1234567", "0001234567", "`1234567`", "12-34567", "#12–345–67",
     "Deal 1234567", "**deal #1,234,567**.", "12,34,567", "1'234'567",
     "Spiel 1.234.567", "Расклад № 1234567", "Donne n°\u00a01234567", "Reparto n.º 1234567",
     "配札１２３４５６７。", "Practice 1234567"],
)  # fmt: skip
def test_a_number_is_read_as_people_paste_it(text):
    assert read_deal_number(text) == 1234567


@pytest.mark.parametrize("text", ["ms31999", "# ms31999", "MS 31,999", "Game #ms31999", "31.999"])
def test_a_small_number_may_be_written_as_pysolfc_shows_it(text):
    assert read_deal_number(text) == 31999


def test_a_large_number_after_ms_is_another_shuffle():
    with pytest.raises(InvalidDeal, match="another shuffle"):
        read_deal_number("ms32000")


@pytest.mark.parametrize(
    "text", ["1.5", "1,5", "24.00", ".5", "0.125", "1,234.5", "1 234,567", "3.1415", "1. 24", "2²"]
)
def test_the_digits_of_a_fraction_are_never_run_together(text):
    with pytest.raises(InvalidDeal, match="whole number"):
        read_deal_number(text)


@pytest.mark.parametrize(
    "text",
    ["", "0", "-5", "- 5", "Deal −5", "ms0", "abc", "1e5", "l23", str(LAST_DEAL + 1), "9" * 5000],
)
def test_what_is_no_deal_is_refused_with_the_range(text):
    with pytest.raises(InvalidDeal, match="from 1 to 100,000,000,000,000,000,000"):
        read_deal_number(text)


def test_a_printed_position_does_not_show_the_stock():
    one = deal(1)
    assert repr(one) == repr(one._replace(stock=one.stock[::-1]))
