"""What a table says, and how little."""

import re
from itertools import product

import pytest
from hypothesis import given

from bot.chat.message import Button, Extras
from bot.chat.start_buttons import DAILY
from bot.chat.text import word_count
from bot.features.account.messages import settings_message
from bot.features.help.messages import Page, help_page
from bot.games.view import named_plays
from bot.kinds import Kind
from bot.store.records.games import Outcome, Preferences
from bot.table.finished import finished_rows
from bot.table.news import what_happened
from bot.table.prompts import Prompt
from bot.table.status import status
from solitaire.deals import deal
from solitaire.lessons import lesson
from solitaire.moves import write_moves
from solitaire.plays import plays, single_moves
from tests.support.positions import roomy_positions
from tests.support.puzzles import hard_puzzle
from tests.support.tables import table_of
from tests.support.winning import WINNING_MOVES


def words_seen(screen):
    """Discord shows a timestamp as three words."""
    return word_count(re.sub(r"<t:\d+:R>", "in 3 hours", screen.text))


async def test_a_line_is_told_in_order_and_the_counts_are_left_to_the_picture(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal="1")
    table = await ann.move("8-4 d")
    assert table.text == "10♥ onto J♥. Drew 9♣.\n-# Deal 1"
    assert table.picture.startswith("Practice · 0 points · 0/104 up · 62 in stock · 2 moves. Stock")


async def test_no_action_however_long_takes_more_than_twelve_words(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    done = 0
    for size in (1, 2, 3, 5, 8, 13, 21, 34, 55, 70):
        assert 2 < words_seen(await ann.move(write_moves(WINNING_MOVES[done : done + size]))) <= 12
        done += size


@given(roomy_positions)
def test_a_single_play_is_always_named(now):
    for play in plays(now.layout):
        step, *_ = named_plays(now, single_moves(now.layout, play))
        told = what_happened(table_of(now.layout, last=(step,)))
        assert told.startswith(str(step.card))


async def test_undo_names_what_it_took_back(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal="1")
    table = await (await (await ann.move("8-4")).tap("Draw")).tap("Undo")
    assert table.text.startswith("Took back the draw of 9♣.")
    assert "Took back 10♥ onto J♥." in (await table.tap("Undo")).text
    table = await (await ann.move("8-4 d d")).tap("Undo")
    assert table.text.startswith("Took back 3 moves, starting with 10♥ onto J♥.")


async def test_a_practice_deal_can_be_started_over_after_a_question(ann):
    table = await (await (await ann.slash("practice", deal="1")).tap("Draw")).tap("Draw")
    question = await table.tap("Start over")
    assert (await ann.position()).layout.stock == 61
    assert "Back at the start." in (await question.tap("Yes, start over")).text
    assert (await ann.position()).layout.stock == 63


async def test_a_solved_puzzle_has_few_words_and_no_long_number(room, ann):
    await room.set_puzzle()
    await ann.slash("puzzle")
    solved = await ann.move(hard_puzzle().solution)
    assert "**Solved!**" in solved.text
    assert words_seen(solved) <= 35
    assert solved.text.count("<t:") <= 1


@pytest.mark.parametrize("kind", Kind)
def test_a_finished_table_has_at_most_four_buttons_and_only_the_first_is_blue(kind):
    links = (Button("Leaderboard", "board"),)
    for outcome, next_up, undo in product(Outcome, (None, DAILY), (False, True)):
        table = table_of(deal(1).layout, kind=kind, outcome=outcome, deal=1, can_undo=undo)
        rows = finished_rows(table, Extras(next_up=next_up, links=links))
        first, *others = (it.style.name for row in rows for it in row)
        assert first == "primary"
        assert others == ["secondary"] * len(others[:3])


@pytest.mark.parametrize(
    ("command", "label"), [("practice", "Play again"), ("puzzle", "Another puzzle")]
)
async def test_the_next_game_has_the_same_kind_and_difficulty(ann, command, label):
    await (await (await ann.slash(command, difficulty="hard")).give_up()).tap(label)
    new, old = await ann.games()
    assert (new.kind, new.difficulty) == (old.kind, "hard")


async def test_the_question_before_giving_up_says_when_a_withheld_solution_opens(room, ann):
    await room.set_puzzle()
    question = await (await ann.slash("puzzle")).tap("Give up")
    (game,) = await ann.games()
    assert (
        f"solution stays hidden until it closes <t:{game.closes_at.timestamp():.0f}"
        in question.text
    )
    practice = await ann.slash("puzzle", difficulty="easy")
    assert "hidden" not in (await practice.tap("Give up")).text


def test_help_and_settings_keep_to_their_budgets():
    assert max(word_count(help_page(page).text) for page in Page) <= 80
    assert word_count(settings_message(Preferences()).text) <= 40


@pytest.mark.parametrize(
    ("kind", "noun"), [(Kind.LESSON, "lesson"), (Kind.PUZZLE, "puzzle"), (Kind.DAILY, "game")]
)
def test_the_question_before_giving_up_calls_the_game_by_its_name(kind, noun):
    table = table_of(lesson(1).layout, kind=kind, deal=1)
    assert status(table, Prompt.GIVING_UP).startswith(f"**Give up this {noun}?**")
