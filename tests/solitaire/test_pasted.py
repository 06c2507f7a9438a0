import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire.errors import IllegalMove, InvalidMove
from solitaire.lines import Line, play_line
from solitaire.moves import read_moves
from solitaire.notation import LONGEST_LINE, read_line
from solitaire.plays import Play, single_moves
from tests.support.positions import position

TABLE = position(
    *("2C JS TS 9S", "QS", "2C 7H", "8H", "3D 8H", "", "", "4S", "5D TH", "JH"),
    waste="3H",
    stock="2D 9D 9C 5C",
    up="3S",
)


@pytest.mark.parametrize(
    ("text", "move", "cards"),
    [
        ("9: 10♥→J♥", "9-10", 1),
        ("W: 3♥→empty", "w-6", 1),
        ("W: 3♥→6", "w-6", 1),
        ("8: 4♠↑", "8-f", 1),
        ("１：Ｊ♠ｘ３ー２。", "1-2", 3),
        ("ｗー６、", "w-6", 1),
        ("8: 4♠ up", "8-f", 1),
        ("3: 7♥→8♥ (5)", "3-5", 1),
        ("4♠↑", "8-f", 1),
        ("8:4♠↑", "8-f", 1),
        ("W:3♥", "w-6", 1),
        ("J♠×3", "1-2", 3),
        ("1:J♠×3", "1-2", 3),
        ("1: J♠×3→Q♠ (2)", "1-2", 3),
        ("1: 10♠×2→empty", "1-6", 2),
        ("J♠×3 onto Q♠", "1-2", 3),
        ("7♥ to column 7", "3-7", 1),
        ("7♥ into an empty column", "3-6", 1),
    ],
)
@pytest.mark.parametrize("mark", ["", "\ufe0e", "\ufe0f"])
def test_what_the_bot_prints_as_a_move_can_be_pasted_back(text, move, cards, mark):
    marked = "".join(char + mark * (char in "♠♥↑") for char in text)
    play = Play(*read_moves(move)[0], cards)
    assert play_line(TABLE, marked) == Line(single_moves(TABLE.layout, play))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4: 7♥→8♥", "7♥ isn't in column 4, which shows 8♥"),
        ("6:4♠↑", "4♠ isn't in column 6, which is empty"),
        ("3: 2♣→empty", "2♣ is buried under 7♥ in column 3"),
        ("3: 7♥→8♥ (6)", "8♥ isn't in column 6"),
        ("1: J♠×2→Q♠", "heads a run of 3, and the move is for 2"),
        ("1: J♠→Q♠", "heads a run of 3, and the move is for 1"),
        ("10♥×2 onto J♥", "is a single card"),
    ],
)
def test_a_label_that_is_not_true_of_the_table_stops_the_line(text, reason):
    moves, stopped, unplayed = play_line(TABLE, f"{text}, d")
    assert (moves, unplayed) == ((), f"{text}, d")
    assert isinstance(stopped, IllegalMove)
    assert reason in str(stopped)


@pytest.mark.parametrize(
    "text",
    ["1. d\n2. 3-4", "8. d\r\n9. 3-4", "1. d 2. 3-4", "1) d\n(2) 3-4", "- d\n- 3-4", "•d\n• 3-4",
     "> d 3-4", "`d` `3-4`", "```text\nd 3-4\n```", "**d** _3-4_", "“d, 3-4”", "draw 3 4"],
)  # fmt: skip
def test_decoration_is_ignored(text):
    assert play_line(TABLE, text) == Line(read_moves("d 3-4"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "a list's") for text in ("8. d", "12. d", "d 8. w", "8. 9. d", "8. d\n10. d")),
        *((text, "two things") for text in ("draw 3", "Draw 12", "draw 3 cards", "draw 3 d")),
        *((text, "ten columns") for text in ("3-11", "11-3", "w11", "w 11", "0 to 3", "11: 7♥")),
        *((text, "Moves look like") for text in ("d*3", "d * 3", "d x3", "⑧ d", "~~d~~", "8: d")),
    ],
)
def test_a_number_that_may_not_be_a_column_is_refused_with_the_reason(text, reason):
    with pytest.raises(InvalidMove, match=reason):
        play_line(TABLE, text)


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(st.sampled_from(["d", "3-4", "w6", "8 up", "9", "js qs", "4♠↑"]), min_size=1),
    st.sampled_from(["", "- ", "* ", "• ", "> ", "{}. ", "{}) ", "({}) ", "{}: ", "#{} ", "{}."]),
    st.integers(0, 120),
    st.sampled_from(["", "`", "```", "*", "**", "__", "||", '"', "~~"]),
    st.sampled_from(["\n", "\r\n", "\n\n", ", ", "; "]),
)
def test_decoration_is_never_played(moves, marker, first, mark, joint):
    items = (marker.format(number) + mark + move + mark for number, move in enumerate(moves, first))
    try:
        read = read_line(joint.join(items))
    except InvalidMove:
        return
    assert read == read_line(", ".join(moves))


@pytest.mark.parametrize("rest", ["d" * 1_990, "3,w;" * 495, "3 to 7, 1: J♠×3→Q♠ (2) ddd 7♥↑"])
def test_what_was_not_played_can_be_sent_again_as_it_is(rest):
    unplayed = play_line(TABLE, f"d 6-1 {rest}").unplayed
    assert len(unplayed) <= LONGEST_LINE
    assert read_line(unplayed) == read_line(f"6-1 {rest}")


def test_keycaps_that_number_a_list_are_not_played_and_those_that_name_columns_are():
    def moves(text):
        return [it[:2] for it in read_line(re.sub(r"(\d)!", "\\1\ufe0f\u20e3", text))]

    assert moves("1! d\n2! 3-7") == moves("d, 3-7")
    assert moves("1! 5!\n2! 7!") == moves("1-5, 2-7")
