"""When a tap changes the controls, the same spot tapped again does nothing that is for good."""

from dataclasses import replace

import pytest

from bot.kinds import RULES, Kind
from tests.support.positions import position
from tests.support.puzzles import hard_puzzle


async def tap_twice(screen, label):
    """Tap a button, and then whatever is in its spot, counted from the bottom left."""
    button = screen.buttons[label]
    ((row, slot),) = (
        (number, it.index(button)) for number, it in enumerate(screen.rows[::-1]) if button in it
    )
    after = await screen.tap(label)
    games = await screen.player.games()
    for under in after.rows[::-1][row][slot : slot + 1]:
        if "label" in under and not under.get("disabled"):
            await screen.player.actor.click(after.message, custom_id=under["custom_id"])
    assert await screen.player.games() == games
    return after


@pytest.mark.parametrize("display", ["picture", "text", "spoken"])
@pytest.mark.parametrize(
    ("option", "answer"),
    [
        ("Give up", "Keep playing"),
        ("Give up", "Yes, give up"),
        ("Start over", "Keep playing"),
        ("Start over", "Yes, start over"),
    ],
)
async def test_on_an_answer(ann, display, option, answer):
    await ann.slash("settings", display=display)
    table = await (await ann.slash("practice", deal="1")).tap("Draw")
    await tap_twice(await table.tap(option), answer)


@pytest.mark.parametrize("answer", ["→2", "→3", "Cancel"])
async def test_on_a_twin(ann, monkeypatch, answer):
    twins = position("4D 7H", "2S 8H", "3S 8H", stock="9C")
    monkeypatch.setitem(RULES, Kind.PRACTICE, replace(Kind.PRACTICE.rules, opening=lambda _: twins))
    await tap_twice(await tap_twice(await ann.slash("practice"), "7♥"), answer)


async def test_on_start_over_which_asks_in_a_practice_puzzle_too(ann):
    await ann.slash("puzzle", number=str(hard_puzzle().chosen.number))
    question = await tap_twice(await ann.move(hard_puzzle().solution.split()[0]), "Start over")
    assert "Start over?" in question.text
    await tap_twice(question, "Keep playing")


async def test_on_a_hint_that_offers_to_go_back(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("puzzle", number=str(hard_puzzle().chosen.number))
    await tap_twice(await tap_twice(await ann.move(hard_puzzle().dead_end), "Hint"), "Go back")


async def test_on_the_game_that_a_line_is_for_but_only_for_a_moment(room, ann):
    daily = await ann.slash("daily")
    await ann.slash("practice", deal="1")
    await daily.tap("Unseen")
    table = await tap_twice(await ann.move("d"), "Practice 1 · 0↑")
    room.clock.advance(seconds=1)
    assert "61 in stock" in (await table.tap("Draw")).picture
