"""The lessons, through the real client."""

import re

from solitaire.lessons import LESSONS, lesson, mistake
from solitaire.moves import write_moves
from solitaire.plays import after_play, plays, single_moves
from solitaire.solver.puzzle_solving.hints import puzzle_hint
from tests.support.puzzles import hard_puzzle
from tests.support.room import Screen
from tests.support.servers import join
from tests.support.tables import play_of


async def solve_by_taps(player, table):
    """Tap the pad, its menu and its questions as one who sees the way would."""
    while "More…" in [it.get("placeholder") for row in table.rows for it in row]:
        layout = (await player.position()).layout
        wanted = puzzle_hint(layout).play
        for label, custom_id in table.controls.items():
            if custom_id.startswith("which") and custom_id.endswith(f":{wanted.source}"):
                question = await table.tap(label)
                table = question if label_for(question, layout, wanted) else table
        table = await table.tap(label_for(table, layout, wanted))
    return table


def label_for(table, layout, wanted):
    shape = after_play(layout, wanted).shape
    offered = {label: play_of(custom_id) for label, custom_id in table.controls.items()}
    return next(
        (k for k, it in offered.items() if it and after_play(layout, it).shape == shape), None
    )


async def test_a_newcomer_goes_from_the_welcome_to_a_solved_puzzle_by_taps_alone(room, ann):
    await room.set_puzzle()
    await join(room)
    (posted,) = room.channel.history()
    table = await Screen(ann, posted).tap("Learn")
    for number, each in enumerate(LESSONS, 1):
        assert table.picture.startswith(f"Lesson {number} of 5")
        assert table.text == f"**{each.title}**\n{each.opening.with_pad}"
        done = await solve_by_taps(ann, table)
        (onward,) = done.buttons
        table = await done.tap(onward)
    assert onward == "Today's puzzle"
    assert "⭐⭐⭐ **Solved!**" in (await solve_by_taps(ann, table)).text


async def test_a_wrong_move_is_not_made_and_the_instruction_stays_beside_the_reason(ann):
    number, wrong = next(
        (number, play)
        for number in range(2, 6)
        for play in plays(lesson(number).layout)
        if mistake(number, after_play(lesson(number).layout, play))
    )
    await ann.tap_id(f"lesson:{number}")
    (game,) = await ann.games()
    layout = lesson(number).layout
    why = mistake(number, after_play(layout, wrong))
    tapped = await ann.tap_id(f"carry:{game.id}:0:{wrong.move}:{wrong.cards}")
    typed = await ann.move(write_moves(single_moves(layout, wrong)))
    for answer in (tapped, typed):
        assert answer.text.endswith(f"{LESSONS[number - 1].opening.with_pad}\n⚠️ {why}")
    assert await ann.position() == lesson(number)
    assert "Well played" in (await solve_by_taps(ann, typed)).text


async def test_a_first_table_offers_the_lessons_and_they_do_not_use_up_its_advice(ann):
    await (await ann.slash("help")).tap("Learn")
    first = await ann.slash("play")
    assert "There is no undo" in first.text
    assert "Lesson 1 of 5" in (await first.tap("Learn")).picture
    assert "Learn" not in (await ann.slash("daily")).buttons


async def test_without_the_pad_no_lesson_speaks_of_its_colours_or_its_menu(ann):
    await ann.slash("settings", display="text")
    for number in range(1, len(LESSONS) + 1):
        text = (await ann.tap_id(f"lesson:{number}")).text
        assert f"Lesson {number} of 5" in text
        assert not re.search("green|blue|grey|More…", text)


async def test_a_lesson_that_was_left_is_not_the_current_game(ann):
    await (await ann.slash("help")).tap("Learn")
    assert "Lesson 1" in (await ann.slash("table")).picture
    await (await ann.slash("daily")).give_up()
    assert "Game" in (await ann.slash("table")).picture


async def test_an_instruction_gives_way_to_the_next_once_it_is_followed(ann):
    table = await ann.tap_id("lesson:2")
    assert "tap a blue Q♠" in table.text
    table = await table.tap("¹Q♠")
    assert "Q♠" not in table.text
    assert "Tap the grey K♥" in table.text
    assert "K♥" not in (await table.tap("⁵K♥")).text


async def test_a_hint_takes_the_place_of_the_instruction(ann):
    hinted = await (await ann.tap_id("lesson:3")).tap("Hint")
    assert re.fullmatch("💡.*", hinted.text)


async def test_learn_goes_on_from_the_lessons_won_and_one_given_up_can_be_tried_again(ann):
    won = await solve_by_taps(ann, await ann.tap_id("learn"))
    assert "go up by themselves" in won.text
    second = await ann.tap_id("learn")
    assert second.picture.startswith("Lesson 2 of 5")
    again = await (await second.give_up()).tap("Try again")
    assert again.picture.startswith("Lesson 2 of 5")
    assert again.enabled("Hint")


async def test_lesson_1_states_its_rule_even_to_someone_who_wins_it_the_other_way(ann):
    table = await (await ann.tap_id("lesson:1")).tap("10♥")
    assert "next higher of its suit" in (await solve_by_taps(ann, table)).text


async def test_on_a_hard_day_the_last_lesson_warns_and_offers_a_warm_up_first(room, ann):
    room.clock.set("2026-03-13T12:00Z")
    done = await solve_by_taps(ann, await ann.tap_id("lesson:5"))
    assert ("is hard" in done.text, list(done.buttons)) == (True, ["Warm up", "Today's puzzle"])
    await done.tap("Warm up")
    assert "gentle" in [it.difficulty for it in await ann.games()]


async def test_a_first_puzzle_states_the_rule_and_if_it_is_hard_offers_a_warm_up(room, ann, bob):
    await room.set_puzzle()
    first = await ann.slash("puzzle")
    assert "7♥ on 8♥" in first.text
    assert ("is hard" in first.text, "Warm up" in first.buttons) == (True, True)
    assert "Warm up" not in (await bob.slash("puzzle", difficulty="easy")).controls


async def test_anyone_stuck_twice_is_offered_a_warm_up(room, ann):
    await room.set_puzzle()
    await ann.slash("puzzle")
    stuck = await ann.move(hard_puzzle().dead_end)
    assert "Warm up" not in stuck.controls
    await stuck.tap("Start over")
    assert "Warm up" in (await ann.move(hard_puzzle().dead_end)).buttons
