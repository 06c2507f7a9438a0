import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire.deals import deal
from solitaire.errors import AmbiguousMove, IllegalMove, InvalidMove
from solitaire.lines import MOVE_LIMIT, Line, play_line
from solitaire.moves import read_moves, write_moves
from tests.support.positions import position
from tests.support.winning import WINNING_LINE, WINNING_MOVES, WON_DEAL

TABLE = position(
    *("9S", "AS", "2C 7H", "JD", "5C", "TD", "8H", "", "7D", "TS"),
    waste="4C",
    stock="2H 3H 4H",
    up="9D 6D",
)


def played(text, table=TABLE):
    line = play_line(table, text)
    assert line.stopped is None
    return write_moves(line.moves)


@pytest.mark.parametrize(
    "text",
    ["3-7", "3 7", "37", "3>7", "3 to 7", "3→7", "3 - 7", "3 -> 7", "3–7", "3—7", "3\u00a07",
     "３－７", "3➡\ufe0f7", "3\ufe0f\u20e37\ufe0f\u20e3", "3 TO 7", "3to7", "3-7.", " 3-7 ,",
     "7h 8h", "7H8H", "7♥ 8♥", "7♥\ufe0f 8♥\ufe0f", "7♥\ufe0e→8♥\ufe0e", "7 ❤\ufe0f 8 ❤\ufe0f",
     "7h on 8h", "7h 7", "3 8h", "7h", "3", "\u200b37"],
)  # fmt: skip
def test_one_move_can_be_typed_in_many_ways(text):
    assert played(text) == "3-7"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("110", "1-10"),
        ("1 10", "1-10"),
        ("108", "10-8"),
        ("w5", "w-5"),
        ("Waste 5", "w-5"),
        ("w", "w-5"),
        ("2f", "2-f"),
        ("2 up", "2-f"),
        ("3e", "3-8"),
        ("10d f", "6-f"),
        ("td 4", "6-4"),
        ("td", "6-f"),
        ("7d", "9-f"),
        ("7♦", "9-f"),
        ("7d 6d", "9-f"),
        ("d", "d"),
        ("Draw", "d"),
        ("DDD", "d d d"),
        ("2f w5 d d", "2-f w-5 d d"),
        ("7h, 2, w 5", "3-7 2-f w-5"),
        ("3;2\nw", "3-7 2-f w-5"),
        ("3 w5", "3-7 w-5"),
        ("3 d", "3-7 d"),
        ("2 37", "2-f 3-7"),
        ("w 3-7", "w-5 3-7"),
        ("2 7h to 8h d", "2-f 3-7 d"),
        ("2f. W 5. D. 3-7. D", "2-f w-5 d 3-7 d"),
    ],
)
def test_a_line_means_what_the_manual_says(text, moves):
    assert played(text) == moves


def test_101_is_column_ten_to_column_one():
    assert played("101", position("8H", *["KC"] * 8, "7H")) == "10-1"


@pytest.mark.parametrize(
    ("text", "part"),
    [("d d xyz", "xyz"), ("3-", "3-"), ("3 to", "3 to"), ("3-12", "3-12"), ("0", "0"),
     ("d ♦", "d ♦"), ("3-7-8", "-"), ("3, -7", "-"), ("up", "up"), ("1h", "1h"), ("3.7", "3.7"),
     ("3. 7", "3. 7")],
)  # fmt: skip
def test_an_unreadable_line_plays_nothing_and_points_at_the_part(text, part):
    with pytest.raises(InvalidMove, match=f"“{part}” isn't a move"):
        play_line(TABLE, text)


def test_a_line_over_the_limit_is_refused_whole():
    assert played("d" + " " * 1999) == "d"
    with pytest.raises(InvalidMove, match="2,001 characters"):
        play_line(TABLE, "d" + " " * 2000)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1-2", "7♥ can't go on 8♠: columns build down in the same suit"),
        ("1-3", "7♥ can't go on 10♥: columns build down by one rank, so only 9♥ fits"),
        ("4-3", "9♥ to 8♥ is a run"),
        ("9h 3", "9♥ to 8♥ is a run"),
        ("2c", "2♣ is buried under 7♥ in column 1"),
        ("1 qd", "Q♦ is buried under 4♦ in the waste"),
        ("d", "The stock is empty"),
        ("as 1", "A♠ is already on a foundation, and a card never comes back"),
        ("f3", "a card never comes back"),
        ("2f", "8♠ can't go up yet: foundations build up one rank at a time, so 2♠ comes first"),
        ("1f", "foundations start with an ace"),
        ("1e", "no empty column"),
        ("1 4d", "4♦ is on the waste"),
        ("1-1", "7♥ is already in column 1"),
        ("5h", "5♥ hasn't been drawn yet"),
        ("5-6", "no rank is below an ace"),
        ("2", "8♠ can't go up yet, and no column has a card"),
    ],
)
def test_a_refusal_says_why(text, reason):
    table = position("2C 7H", "8S", "TH", "9H 8H", "KD", "AD", waste="QD 4D", up="AS")
    line = play_line(table, text)
    assert line.moves == ()
    assert isinstance(line.stopped, IllegalMove)
    assert reason in str(line.stopped)


def test_a_card_named_alone_never_takes_an_empty_column():
    assert "Add e" in str(play_line(TABLE, "4").stopped)


def test_an_empty_pile_has_no_card_to_move():
    assert "column 8 is empty" in str(play_line(TABLE, "8-7").stopped)


def test_moves_before_a_refusal_stand_so_the_stock_cannot_be_peeked_at():
    line = play_line(TABLE, "d wf d")
    assert write_moves(line.moves) == "d"
    assert "Stopped at “wf”" in str(line.stopped)
    assert line.unplayed == "wf, d"


def test_a_refusal_quotes_only_so_much():
    assert len(str(play_line(TABLE, "1" + ">" * 1_200 + "1").stopped)) < 100


def test_twins_are_ambiguous_only_when_the_results_differ():
    assert played("7h 8h", position("7H", "7H", "8H")) == "1-3"
    stopped = play_line(position("2S 7H", "8H", waste="7H"), "7h 8h").stopped
    assert isinstance(stopped, AmbiguousMove)
    assert "1-2 or w-2" in str(stopped)


def test_after_the_move_limit_only_moves_between_columns_are_refused():
    line = play_line(TABLE, "1-10 2f w5 d 3-7", moves_made=MOVE_LIMIT - 1)
    assert write_moves(line.moves) == "1-10 2-f w-5 d"
    assert "After 2,000 moves" in str(line.stopped)


@settings(max_examples=30)
@given(st.integers(1, 10**20), st.randoms(use_true_random=False))
def test_the_stored_form_round_trips(number, random):
    now, moves = deal(number), []
    while len(moves) < 80 and (legal := list(now.layout.legal_moves())):
        moves.append(random.choice(legal))
        now = now.after(moves[-1])
    text = write_moves(moves)
    assert read_moves(text) == play_line(deal(number), text).moves == tuple(moves)


def test_a_whole_game_can_be_typed_as_one_line():
    assert play_line(deal(WON_DEAL), WINNING_LINE) == Line(WINNING_MOVES)


@settings(max_examples=500)
@given(st.text() | st.text("0123456789 -,>wfedhscatjqkupo♥♦\ufe0f\n."))
def test_any_text_is_played_or_refused_clearly(text):
    try:
        moves, refusal, _ = play_line(TABLE, text)
    except InvalidMove as error:
        moves, refusal = (), error
    TABLE.after_all(moves)
    assert moves if refusal is None else str(refusal).endswith(".")
