"""`Yesterday's answer`."""

import re
from datetime import date

import pytest

from bot.table.words import alt_text
from solitaire.puzzles import puzzle
from tests.support.puzzles import hard_puzzle
from tests.support.reviews import described, word_count
from tests.support.room import open_room

DAY = date(2026, 3, 10)
ANSWER = f"answer:{DAY.toordinal()}"
CLOSING = "2026-03-11T01:00Z"


@pytest.fixture
async def closed(room):
    await room.set_puzzle()
    room.clock.set(CLOSING)
    return hard_puzzle().chosen


async def test_anyone_steps_through_the_answer_in_private_and_nothing_is_stored(room, ann, closed):
    steps = await ann.tap_id(ANSWER)
    first, slots = steps.message.id, list(steps.buttons)
    assert (steps.private, described(steps)) == (True, alt_text(puzzle(closed.number).layout))
    assert steps.text.startswith("**The answer for 10 Mar**\n**Step 1 of ")
    while steps.enabled("Next"):
        steps = await steps.tap("Next")
        assert (list(steps.buttons), word_count(steps) <= 40) == (slots, True)
    assert ("Every card is up." in steps.text, steps.message.id) == (True, first)
    assert await ann.games() == []
    assert str(closed.number) not in room.sent()


@pytest.mark.parametrize("autoplay", [False, True])
async def test_the_typed_answer_solves_a_late_copy(ann, closed, autoplay):
    await ann.slash("settings", autoplay=autoplay)
    typed = await (await ann.tap_id(ANSWER)).tap("Copy for /move")
    await typed.tap("Play this puzzle")
    await ann.move(typed.message.content)
    (game,) = await ann.games()
    assert (game.kind, game.outcome, game.late_for) == ("practice-puzzle", "won", DAY)
    assert (game.difficulty, game.par) == (closed.difficulty, closed.par)


async def test_someone_whose_try_was_lost_starts_from_where_it_went_wrong(room, ann):
    await room.set_puzzle()
    await ann.slash("puzzle")
    await ann.move(hard_puzzle().dead_end)
    room.clock.set(CLOSING)
    steps = await ann.tap_id(ANSWER)
    assert ("Move 2 lost it." in steps.text, word_count(steps) <= 40) == (True, True)
    whole = await steps.tap("From move 1")
    assert described(whole) == alt_text(puzzle(hard_puzzle().chosen.number).layout)


@pytest.mark.parametrize("now", ["2026-03-09T12:00Z", "2026-03-10T12:00Z", "2026-03-11T00:59Z"])
async def test_a_day_that_has_not_closed_gives_nothing_away_and_says_when_it_opens(room, ann, now):
    await room.set_puzzle()
    room.clock.set(now)
    day, opens = DAY.toordinal(), int(room.services.calendar.closes_at(DAY).timestamp())
    for asked in (ANSWER, f"answer-step:{day}:1", f"answer-line:{day}"):
        refusal = await ann.tap_id(asked)
        assert (refusal.private, refusal.message.attachments) == (True, [])
        assert f"<t:{opens}:R>" in refusal.text
    assert re.search(
        "yet to come|still open", (await ann.tap_id(f"practise-day:puzzle:{day}")).text
    )
    assert await ann.games() == []


async def test_a_day_with_no_puzzle_is_refused_and_is_not_given_one(ann):
    for _ in range(2):
        refusal = await ann.tap_id(f"answer:{DAY.toordinal() - 2}")
        assert "There was no puzzle on 8 Mar 2026." in refusal.text
    for day in (0, -1, date.max.toordinal(), 10**30):
        assert "I don't know that day." in (await ann.tap_id(f"answer:{day}")).text


async def test_stepping_through_an_answer_goes_on_after_a_restart(migrated_url):
    async with open_room(migrated_url) as room:
        await room.set_puzzle()
        room.clock.set(CLOSING)
        steps = await room.player("Ann").tap_id(ANSWER)
        button, expected = steps.controls["Next"], (await steps.tap("Next")).text
    async with open_room(migrated_url, CLOSING) as room:
        assert (await room.player("Ann").tap_id(button)).text == expected
