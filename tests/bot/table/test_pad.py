"""The pad and its menu."""

import re
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given

from bot.chat.message import Menu, Style
from bot.kinds import RULES, Kind
from bot.table.controls import controls
from bot.table.prompts import MenuPage, WhichTwin
from bot.table.words import text_table
from solitaire.deals import deal
from solitaire.errors import AmbiguousMove
from solitaire.layout import top_run
from solitaire.lines import play_line
from solitaire.moves import DRAW, FOUNDATION, SOURCES, WASTE, write_moves
from solitaire.plays import after_play, first_play, plays
from tests.support.positions import position, roomy_layouts, roomy_positions
from tests.support.tables import play_of, reachable, table_of, with_moves
from tests.support.winning import LOSING_LINE, WINNING_MOVES, WON_DEAL

LABEL = re.compile(r"(?:(\w+):)?(\w+[♠♥♣♦])")
RUNS = [
    f"{n}D {' '.join(rank + suit for rank in 'QJT98765')}" for n, suit in enumerate("SSHHCC", 2)
]
MANY_RUNS = position(*RUNS, "", "", "", "", waste="3H").layout


def pad(rows):
    return [button for row in rows[:3] for button in row]


def typed(button):
    """A label as a keyboard writes it: `³7♥` is `3:7♥`."""
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda it: normalize("NFKC", it[0]) + ":", button.label)


def labels(*columns, **rest):
    return [button.label for button in pad(controls(table_of(position(*columns, **rest).layout)))]


@pytest.mark.parametrize("table_with", [table_of, with_moves])
@given(roomy_layouts)
def test_every_legal_move_and_run_is_reachable_from_the_controls(table_with, layout):
    for each in (layout, MANY_RUNS) if layout.stock % 16 == 0 else (layout,):
        offered = {
            after_play(each, it).shape for it in reachable(table_with(each)) if it.move != DRAW
        }
        legal = {each.after(move).shape for move in each.legal_moves() if move != DRAW}
        assert offered == {after_play(each, play).shape for play in plays(each)}
        assert offered >= legal - {each.shape}


@given(roomy_layouts)
def test_a_pad_button_plays_what_its_label_and_colour_say(layout):
    table = table_of(layout)
    for source, button in zip(SOURCES, pad(controls(table)), strict=False):
        pile = layout.pile(source)
        if not button.enabled:
            assert not any(play.source == source for play in plays(layout))
            continue
        place, card = LABEL.fullmatch(typed(button)).groups()
        up = button.style is Style.success
        assert place in (None, "W" if source == WASTE else str(source + 1))
        assert up == layout.can_go_up(pile[-1])
        asked = controls(table, WhichTwin(source))[-2][:-1]
        for choice in asked if button.custom_id.startswith("which") else [button]:
            play = play_of(choice.custom_id)
            assert play.source == source
            assert str(pile[-play.cards]) == card
            assert play.cards <= len(top_run(pile))
            assert (play.target == FOUNDATION) == bool(up)
            onto_card = not up and bool(layout.columns[play.target])
            assert onto_card == (button.style is Style.primary)


@given(roomy_positions)
def test_a_menus_label_can_be_pasted_back_and_no_id_is_used_twice(now):
    rows = controls(table_of(now.layout))
    for option in rows[3].options:
        if play := play_of(option.custom_id):
            typed = now.after_all(play_line(now, option.label).moves)
            assert typed.layout.shape == after_play(now.layout, play).shape
    ids = [it.custom_id for row in rows for it in ([row] if isinstance(row, Menu) else row)]
    assert len(set(ids)) == len(ids)


@given(roomy_positions)
def test_a_label_typed_from_the_pad_does_what_its_button_does(now):
    for button in pad(controls(table_of(now.layout))):
        if play := play_of(button.custom_id):
            line = play_line(now, typed(button))
            if isinstance(line.stopped, AmbiguousMove):
                assert ":" not in typed(button)
            else:
                assert now.after_all(line.moves).layout.shape == after_play(now.layout, play).shape


def test_a_label_has_no_more_than_it_needs():
    columns = ("2H JS TS", "3H QS", "", "9D 3C", "9D 7H", "8D 7H", "KD", "KS", "KH")
    assert labels(*columns, waste="4D", up="2C") == [
        *("J♠", "Q♠", "——", "3♣"),
        *("⁵7♥", "⁶7♥", "K♦", "K♠"),
        *("K♥", "K♣", "4♦", "All up"),
    ]


def test_moves_that_overflow_the_menu_get_a_second_page_with_the_tools_on_both():
    table = table_of(MANY_RUNS)
    first, second = (controls(table, MenuPage(page))[3].options for page in (0, 1))
    assert len(first) == 25
    assert first[-5].label.startswith("More moves (page 2")
    assert first[-4:] == second[-4:]
    assert [it.label for it in first[-4:]] == ["Type moves", "Unseen", "How to play", "Give up"]


@pytest.mark.slow
async def test_a_game_is_won_on_the_pad_with_runs_and_nothing_changes_slot(ann):
    await ann.slash("settings", autoplay=False)
    table, now, rest, verbs = await ann.slash("daily"), deal(WON_DEAL), WINNING_MOVES, set()
    wanted = now
    while rest:
        _, taken = first_play(wanted.layout, rest)
        wanted, rest = wanted.after_all(rest[:taken]), rest[taken:]
        if wanted.layout.shape == now.layout.shape:
            continue
        assert [len(row) for row in table.rows[:4]] == [4, 4, 4, 1]
        assert (table.rows[2][3]["label"], table.rows[4][0]["label"]) == ("All up", "Draw")
        table, now = await tap_towards(table, now, wanted.layout.shape, verbs)
    assert "52,000 points" in table.picture
    assert verbs == {"move", "carry"}


async def tap_towards(table, now, shape, verbs):
    """Tap whatever leads to a layout."""
    for label, custom_id in table.controls.items():
        if play := play_of(custom_id):
            drew = play.move == DRAW
            after = now.after(DRAW) if drew else now._replace(layout=after_play(now.layout, play))
            if after.layout.shape == shape:
                verbs.add(custom_id.split(":")[0])
                return await table.tap(label), after
    raise AssertionError("No control leads there.")


async def test_where_twins_differ_a_tap_asks_which_in_place_of_the_menu(ann, monkeypatch):
    twins = position("4D 7H", "2S 8H", "3S 8H", stock="9C")
    monkeypatch.setitem(RULES, Kind.PRACTICE, replace(Kind.PRACTICE.rules, opening=lambda _: twins))
    question = await (await ann.slash("practice")).tap("7♥")
    assert [it["label"] for it in question.rows[3]] == ["→2", "→3", "Cancel"]
    await (await (await question.tap("Cancel")).tap("7♥")).tap("→3")
    assert write_moves((await ann.games())[0].history.moves) == "1-3"


async def test_a_carry_is_told_as_one_move_stored_as_single_moves_and_undone_as_one(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal=str(WON_DEAL))
    table = await ann.move(write_moves(WINNING_MOVES[:125]))
    before = await ann.position()
    label = next(k for k, it in table.controls.items() if it.startswith("carry"))
    cards = play_of(table.controls[label]).cards
    table = await table.tap(label)
    (game,) = await ann.games()
    assert len(game.history.actions[-1]) == 2 * cards - 1
    assert re.search(
        rf"^{label.split(':')[-1]}×{cards} (onto|to) [\w ]+.?\.$", table.text, re.MULTILINE
    )
    await table.tap("Undo")
    assert await ann.position() == before


async def test_the_text_display_names_every_move_whatever_the_controls(ann):
    await ann.slash("settings", display="text", controls="cards")
    assert "W: 4♥→5♥" in (await ann.slash("daily")).buttons


def test_a_won_table_in_text_lists_no_empty_piles():
    won = deal(WON_DEAL).after_all(WINNING_MOVES).layout
    assert text_table(won) == "**Up:** K♠ K♠ · K♥ K♥ · K♣ K♣ · K♦ K♦"


@pytest.mark.parametrize("controls", ["cards", "moves"])
@pytest.mark.parametrize("ending", ["win", "all up", "draw", "give up"])
async def test_play_again_and_share_are_not_where_the_last_tap_was(ann, controls, ending):
    await ann.slash("settings", autoplay=False, controls=controls)
    table = await ann.slash("practice", deal=str(WON_DEAL))
    if ending == "win":
        table = await ann.move(write_moves(WINNING_MOVES[:-1]))
        last = next(it for it in table.buttons if "K" in it and table.enabled(it))
    elif ending == "all up":
        table, last = await ann.move(write_moves(WINNING_MOVES[:-1])), "All up"
        last = last if last in table.buttons else next(iter(table.buttons))
    elif ending == "draw":
        table, last = await ann.move(LOSING_LINE.removesuffix(" d w-8")), "Draw"
    else:
        table, last = await table.tap("Give up"), "Yes, give up"
    tapped = row_from_bottom(table, last)
    ended = await table.tap(last)
    ended = ended if "Play again" in ended.buttons else await ended.give_up()
    assert tapped not in (row_from_bottom(ended, "Play again"), row_from_bottom(ended, "Share"))


def row_from_bottom(table, label):
    return next(index for index, row in enumerate(table.rows[::-1]) if table.buttons[label] in row)


async def test_a_first_table_teaches_the_rule_and_warns_of_no_undo_only_where_there_is_none(
    ann, bob
):
    ranked, practice = await ann.slash("play"), await bob.slash("practice")
    assert "Build down in suit" in ranked.text
    assert ("no undo" in ranked.text, "no undo" in practice.text) == (True, False)
