"""Today's puzzle and practice puzzles, through the real client."""

import json
from datetime import date, timedelta

import pytest

from bot.app import build
from bot.chat import ids
from bot.features.daily import choosing
from bot.features.puzzles import service as puzzles
from bot.kinds import Kind, difficulty_on
from solitaire.gentle import GENTLE_DEALS
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, Verdict
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.grading import Grade, grade_puzzle
from tests.support.puzzles import hard_puzzle
from tests.support.room import settings_for
from tests.support.winning import WINNING_LINE


@pytest.fixture(autouse=True)
async def todays(room):
    await room.set_puzzle()
    return hard_puzzle()


def first_move(sample):
    return sample.solution.split()[0]


async def start_over(table):
    return await (await table.tap("Start over")).tap("Yes, start over")


async def test_the_table_shows_cards_left_the_try_and_par_and_no_way_to_draw_or_undo(ann, todays):
    table = await ann.slash("puzzle")
    left = 104 - puzzle(todays.chosen.number).layout.cards_up
    figures = f"Puzzle 10 Mar · {left} cards left · Try 1 · 0 moves · Par {todays.chosen.par}"
    assert table.picture.startswith(figures)
    assert table.private
    assert "points" not in table.text + table.picture
    assert [it["label"] for it in table.rows[4]] == ["Start over", "Warm up"]
    assert not table.enabled("Start over")
    assert "Unseen" not in table.options


@pytest.mark.parametrize(("tries", "stars"), [(1, 3), (2, 2), (3, 1), (5, 1)])
async def test_fewer_tries_earn_more_stars(ann, todays, tries, stars):
    await ann.slash("puzzle")
    for finished in range(1, tries):
        table = await start_over(await ann.move(first_move(todays)))
        assert f"Try {finished + 1} · 0 moves" in table.picture
    solved = await ann.move(todays.solution)
    assert solved.text.startswith(f"{'⭐' * stars} **Solved!** That's par.")
    assert f"Try {tries} " in solved.picture
    assert f"Ann · **{stars} star" in (await ann.slash("leaderboard", board="puzzle")).text


async def test_a_try_counts_only_from_its_first_action(ann, todays):
    await ann.slash("puzzle")
    await ann.slash("puzzle")
    (game,) = await ann.games()
    await ann.tap_id(f"start-over:{game.id}:0")
    assert "⭐⭐⭐" in (await ann.move(todays.solution)).text


async def test_a_dead_position_ends_only_the_try(ann, todays):
    await ann.slash("puzzle")
    stuck = await ann.move(todays.dead_end)
    assert "**Stuck.**" in stuck.text
    assert "Try 2" in (await stuck.tap("Start over")).picture
    assert (await ann.move(todays.solution)).text.startswith("⭐⭐ **Solved!**")


async def test_giving_up_ends_the_attempt(ann, todays):
    await ann.slash("puzzle")
    await (await ann.move(first_move(todays))).give_up()
    again = await ann.slash("puzzle")
    assert "You gave up" in again.text
    (game,) = await ann.games()
    assert "You gave up" in (await ann.tap_id(f"start-over:{game.id}:{game.revision}")).text


@pytest.mark.parametrize("verb", ["hint:{}", "undo:{}", "back:{}:1"])
async def test_todays_puzzle_has_no_hint_and_no_undo(ann, todays, verb):
    await ann.slash("puzzle")
    for move in todays.solution.split()[:3]:
        await ann.move(move)
    (game,) = await ann.games()
    assert "💡" not in (await ann.tap_id(verb.format(f"{game.id}:{game.revision}"))).text
    assert (await ann.games())[0].history == game.history


async def test_after_midnight_yesterdays_can_be_finished_until_it_closes(room, ann, bob, todays):
    for player in (ann, bob):
        await player.slash("puzzle")
    room.clock.set("2026-03-11T00:30Z")
    await room.set_puzzle()
    choice = await ann.slash("puzzle")
    assert list(choice.buttons) == ["Finish 10 Mar", "Play 11 Mar"]
    assert "⭐⭐⭐" in (await (await choice.tap("Finish 10 Mar")).type(todays.solution)).text
    assert "Try 1" in (await choice.tap("Play 11 Mar")).picture

    room.clock.set("2026-03-11T01:00Z")
    closed = await bob.move(todays.solution)
    assert "It has closed." in closed.text
    board = await bob.slash("leaderboard", board="puzzle", period="yesterday")
    assert ("Ann ·" in board.text, "Bob ·" in board.text) == (True, False)
    copy = await closed.tap("Continue as practice")
    assert (await bob.games())[0].deal == todays.chosen.number
    assert {"Hint", "Undo", "Start over"} <= set(copy.buttons)
    assert "🏆 **Solved!**" in (await bob.move(todays.solution)).text


async def test_deleting_ones_data_buys_no_fresh_tries(room, ann):
    await ann.slash("puzzle")
    await (await (await ann.slash("settings")).tap("Delete my data")).tap("Yes, delete everything")
    assert "had your attempt at today's puzzle" in (await ann.slash("puzzle")).text
    assert (await ann.slash("daily")).picture.startswith("Game")
    room.clock.advance(days=1)
    await room.set_puzzle()
    assert "Try 1" in (await ann.slash("puzzle")).picture


async def test_nothing_gives_away_an_open_puzzles_number(room, ann, todays):
    await ann.slash("puzzle")
    ended = await (await ann.move(todays.dead_end)).give_up()
    assert not {"Practise this puzzle", "Continue as practice"} & set(ended.buttons)
    await (await ended.tap("Review")).tap("Replay")
    await ended.tap("Share")
    await ann.slash("leaderboard", board="puzzle")
    (game,) = await ann.games()
    assert "still secret" in (await ann.tap_id(f"practise:{game.id}:{game.revision}:0")).text
    await (await ann.slash("stats")).tap("History")
    export = await (await ann.slash("settings")).tap("Export my data")
    (exported,) = json.loads(export.file)["games"]
    assert (exported["kind"], exported["deal"], exported["tries"]) == ("puzzle", None, 1)
    assert str(todays.chosen.number) not in room.sent()


async def test_a_puzzle_never_adds_to_points_daily_wins_or_form(ann, bob, todays):
    await ann.slash("puzzle")
    await ann.move(todays.solution)
    for board in ("points", "daily", "wins", "form"):
        assert "Ann" not in (await bob.slash("leaderboard", board=board)).text
    assert "Ann · **1 day**" in (await bob.slash("leaderboard", board="streak")).text


async def test_the_main_button_under_a_finished_game_is_what_is_left_of_the_day(ann, bob, todays):
    def main(table):
        (button,) = (label for label, it in table.buttons.items() if it["style"] == 1)
        return button

    await ann.slash("puzzle")
    solved = await ann.move(todays.solution)
    assert main(solved) == "Today's game"
    await solved.tap("Today's game")
    assert main(await ann.move(WINNING_LINE)) == "Ranked game"
    assert main(await ann.slash("puzzle")) == "Another puzzle"
    assert main(await (await bob.slash("daily")).give_up()) == "Today's puzzle"


async def test_a_practice_puzzle_is_solved_by_its_hints_and_counts_for_nothing(ann, bob):
    table = await ann.slash("puzzle", difficulty="easy")
    (game,) = await ann.games()
    assert (f"Puzzle {game.deal}" in table.text, game.difficulty) == (True, Difficulty.EASY)
    while "Hint" in table.buttons:
        table = await (await table.tap("Hint")).tap("Play it")
    assert "🏆 **Solved!**" in table.text
    assert "Ann" not in (await bob.slash("leaderboard", board="puzzle")).text


async def test_when_the_win_is_gone_a_hint_offers_to_go_back_to_where_it_was_not(ann, todays):
    await ann.slash("settings", autoplay=False)
    await ann.slash("puzzle", number=f"Puzzle {todays.chosen.number}")
    for move in todays.dead_end.split():
        table = await ann.move(move)
    hinted = await table.tap("Hint")
    assert "can't be won any more" in hinted.text
    await hinted.tap("Go back")
    (game,) = await ann.games()
    now = puzzle(game.deal).after_all(game.history.moves)
    assert puzzle_verdict(now) is Verdict.WON
    await ann.move(todays.dead_end.split()[len(game.history.moves)])
    (game,) = await ann.games()
    assert puzzle_verdict(puzzle(game.deal).after_all(game.history.moves)) is not Verdict.WON


def unsettled(_):
    return Grade(Verdict.UNKNOWN)


@pytest.mark.slow
async def test_a_number_that_cannot_be_won_or_settled_says_so(room, ann, monkeypatch):
    lost = next(n for n in range(1, 500) if puzzle_verdict(puzzle(n)) is Verdict.LOST)
    assert grade_puzzle(lost).verdict is Verdict.LOST
    assert f"Puzzle {lost} can't be won" in (await ann.slash("puzzle", number=str(lost))).text
    assert "whole number" in (await ann.slash("puzzle", number="1.5")).text
    assert "either a number" in (await ann.slash("puzzle", number="1", difficulty="easy")).text

    async def run_here(job, **_):
        return job()

    monkeypatch.setattr(puzzles, "grade_puzzle", unsettled)
    monkeypatch.setattr(room.services.workers, "run", run_here)
    assert "too hard for me to settle" in (await ann.slash("puzzle", number="5")).text
    assert await ann.games() == []


@pytest.mark.slow
async def test_the_same_seed_and_date_give_the_same_puzzle(tmp_path):
    seen = []
    for name, seed in (("a", "s" * 32), ("b", "s" * 32), ("c", "t" * 32)):
        async with build(settings_for(f"sqlite:///{tmp_path}/{name}.db", daily_seed=seed)) as app:
            seen.append(await choosing.preview(app.services, date(2026, 3, 9)))
    assert seen[0] == seen[1] != seen[2]


def test_the_week_goes_from_gentle_to_hard():
    week = [difficulty_on(date(2026, 3, 9) + timedelta(days)) for days in range(7)]
    assert week == ["gentle", "easy", "easy", "easy", "hard", "hard", "hard"]


async def test_a_gentle_deal_needs_no_search(room, ann):
    room.services.workers.close()
    await ann.slash("play")  # A newcomer's first table says less.
    table = await (await ann.tap_id(ids.HELP())).tap("Try a gentle deal")
    assert "Gentle: obvious moves often win it" in table.text
    (practice,) = (game for game in await ann.games() if game.kind == "practice")
    assert practice.deal in GENTLE_DEALS


@pytest.mark.parametrize(
    ("day", "offered", "chosen"),
    [(16, [7, 0], "gentle"), (17, [7, 0], "gentle"), (18, [7, 0], "easy"), (16, [7, 2], "easy")],
)
async def test_the_daily_is_gentle_on_mondays_and_tuesdays_if_any_candidate_is(
    room, monkeypatch, day, offered, chosen
):
    numbers = [number or GENTLE_DEALS[0] for number in offered]
    monkeypatch.setattr(choosing, "deal_candidates", lambda *_: numbers)
    found = await choosing.game_of(room.services, Kind.DAILY, date(2026, 3, day))
    assert (found.number, found.difficulty) == (numbers[1], Difficulty(chosen))
