import pytest
from hypothesis import given, settings

from bot.features.play.messages import suggestions, without_game_name
from bot.games.view import named_plays
from bot.kinds import Kind
from bot.languages import speaking
from solitaire.lines import Line, play_line
from solitaire.moves import DRAW, read_moves
from solitaire.plays import Play, plays, single_moves
from solitaire.shortcuts import settled
from tests.support.languages import MARKED
from tests.support.positions import position, roomy_positions

RUN = position("2C JS TS", "QS", "", stock="2D")


@settings(max_examples=80, derandomize=True)
@given(roomy_positions)
def test_every_play_is_offered_and_both_its_name_and_its_value_type_back_to_it(now):
    with speaking(MARKED):
        choices = suggestions(now.layout, Kind.RANKED.rules.title, "")
    offered = plays(now.layout)[: 25 - bool(now.stock)] + [Play(*DRAW)] * bool(now.stock)
    for choice, play in zip(choices, offered, strict=True):
        line = Line(single_moves(now.layout, play))
        assert (
            play_line(now, without_game_name(choice.name)) == play_line(now, choice.value) == line
        )


@pytest.mark.parametrize("typed", ["js", "JS q", "J♠\ufe0f", "j♠×2", "js 2", "1-2"])
def test_a_carry_is_found_as_it_is_typed(typed):
    first, *others = suggestions(RUN.layout, "Ranked", typed)
    assert first.value == typed
    assert [choice.name.replace("\ufe0e", "") for choice in others] == ["J♠×2 → Q♠ ‹Ranked›"]


def test_a_crowded_list_keeps_its_draw():
    runs = [f"KS 5{suit} 4{suit} 3{suit} 2{suit}" for suit in "SHCD"]
    runs += [f"KS J{suit} T{suit} 9{suit} 8{suit}" for suit in "SHC"]
    choices = suggestions(position(*runs, "", "", "", stock="9D").layout, "Ranked", "")
    assert (len(choices), choices[-1].name) == (25, "d ‹Draw · Ranked›")


def test_a_first_move_up_is_not_taken_for_the_deals_own():
    opening = position("2H AH", "KS 2H")
    start, dealt_up = settled(opening), named_plays(opening, read_moves("1-f"))
    choice = suggestions(start.layout, "Ranked", "", dealt_up)[0]
    for text in (without_game_name(choice.name), choice.value):
        assert play_line(start, text, autoplay=True, dealt_up=dealt_up).moves == read_moves("1-f")
