"""Hints in puzzles and in practice copies."""

import re
from datetime import date

from bot.games.new_games import start
from bot.games.users import User
from bot.kinds import Kind
from bot.table.controls import controls
from solitaire.deals import deal
from solitaire.history import History
from solitaire.moves import read_moves
from tests.support.puzzles import hard_puzzle
from tests.support.tables import play_of, table_of


async def third_try(room, player):
    await room.set_puzzle()
    table = await player.slash("puzzle")
    for _ in range(2):
        assert "Hint" not in table.buttons
        table = await (await player.move(hard_puzzle().dead_end)).tap("Start over")
    return table


async def test_from_the_third_try_hints_solve_todays_puzzle_for_one_star(room, ann):
    table = await third_try(room, ann)
    assert "ranks you lower" in table.text
    assert not (await ann.games())[0].hinted
    while "Hint" in table.buttons:
        slot = list(table.buttons).index("Hint")
        hinted = await table.tap("Hint")
        assert list(hinted.buttons).index("Play it") == slot + 1  # A double tap plays nothing.
        table = await hinted.tap("Play it")
    assert "one star, ranked after" in room.sent()
    assert table.text.startswith("⭐ **Solved with hints!**")
    assert (await ann.games())[0].hinted
    assert str(hard_puzzle().chosen.number) not in room.sent()


async def test_before_the_third_try_a_hint_is_refused(room, ann):
    await room.set_puzzle()
    await ann.slash("puzzle")
    (game,) = await ann.games()
    assert "from the third try" in (await ann.tap_id(f"hint:{game.id}:0")).text
    assert not (await ann.games())[0].hinted


async def test_a_hint_in_todays_puzzle_offers_no_way_back_but_starting_over(room, ann):
    await third_try(room, ann)
    table = await (await ann.move(hard_puzzle().dead_end)).tap("Hint")
    assert "can't be won any more" in table.text
    assert list(table.buttons)[-2:] == ["Start over", "Hint"]


async def test_stuck_in_practice_hint_is_blue_names_the_losing_move_and_goes_back(room, ann):
    number = hard_puzzle().chosen.number
    await start(room.services, User(ann.id, "Ann"), Kind.PRACTICE_PUZZLE, number)
    await ann.slash("table")
    stuck = await ann.move(hard_puzzle().dead_end)
    assert [it["label"] for it in stuck.rows[-1] if it["style"] == 1] == ["Hint"]
    verdict = await stuck.tap("Hint")
    assert re.search(r"\*\*\w+[♠♥♣♦].*\*\* lost it", verdict.text)
    back = await verdict.tap("Go back")
    assert re.match(r"Took back \d+ moves, starting with \w+[♠♥♣♦]", back.text)
    assert "Play it" in (await back.tap("Hint")).buttons


async def test_hints_follow_a_copys_plan_but_not_the_moves_that_led_to_it(room, ann):
    async def hinted(**details):
        game = await start(room.services, User(ann.id, "Ann"), Kind.PRACTICE, 1, **details)
        table = await (await ann.tap_id(f"open:{game.ref.game_id}")).tap("Hint")
        return str(play_of(table.controls["Play it"]).move)

    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal="1")
    await ann.move("d")
    (source,) = await ann.games()
    for planned in ("d", "8-4"):
        copy = {"source_id": source.id, "plan": History((read_moves(f"d {planned}"),))}
        assert await hinted(history=source.history, **copy) == planned
    assert await hinted(**copy) == await hinted()


def test_yesterdays_answer_is_offered_without_moving_another_button():
    day = date(2026, 3, 9)
    for tries in (1, 3):
        plain, offering = (
            controls(table_of(deal(1).layout, kind=Kind.PUZZLE, tries=tries, answer_day=it))
            for it in (None, day)
        )
        assert offering[4][: len(plain[4])] == plain[4]
        offered = {it.label: it.custom_id for it in (*offering[3].options, *offering[4])}
        assert offered["Yesterday's answer"] == f"answer:{day.toordinal()}"
