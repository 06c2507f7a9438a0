"""A line lands only in the game that its player is looking at, and nothing typed is lost."""

import pytest

from bot.features.play import lines
from bot.games import playing
from bot.games.users import User
from solitaire.moves import DRAW
from tests.support.room import Screen, open_room
from tests.support.winning import LOSING_LINE, WON_DEAL


async def draws(player):
    """How many cards have been drawn in each kind of game."""
    return {game.kind: game.history.moves.count(DRAW) for game in await player.games()}


def given_back(screen):
    return screen.text.partition("Not played\n```\n")[2].rpartition("\n```")[0]


async def test_after_practice_is_given_up_a_line_is_played_in_the_daily_only_when_asked(ann):
    await ann.slash("daily")
    await (await ann.slash("practice", deal="7")).give_up()
    question = await ann.move("ddddd")
    assert "Play it in this game?" in question.text
    assert await draws(ann) == {"daily": 0, "practice": 0}
    (daily,) = question.buttons
    assert "Game" in (await question.tap(daily)).picture
    await ann.move("d")
    assert await draws(ann) == {"daily": 6, "practice": 0}


async def test_after_practice_dies_by_itself_a_line_is_not_played_in_the_daily(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    await ann.slash("practice", deal=str(WON_DEAL))
    assert "Game over" in (await ann.move(LOSING_LINE)).text
    assert given_back(await ann.move("ddddd")) == "ddddd"
    assert (await draws(ann))["daily"] == 0


async def test_after_a_finished_game_is_opened_a_line_only_offers_the_unfinished_one(ann):
    await (await ann.slash("daily")).give_up()
    await ann.slash("play")
    await ann.slash("daily")
    (offer,) = (await ann.move("d")).buttons
    assert offer.startswith("Ranked")
    assert await draws(ann) == {"ranked": 0, "daily": 0}


@pytest.mark.parametrize("label", ["Type moves", "Unseen", "How to play", "Give up"])
async def test_after_a_mere_look_at_an_older_table_the_bot_asks(ann, label):
    daily = await ann.slash("daily")
    await ann.slash("practice", deal="1")
    await daily.press(label)
    assert "Which game" in (await ann.move("ddd")).text
    assert await draws(ann) == {"daily": 0, "practice": 0}


async def test_the_correction_of_a_refused_form_is_not_played_in_a_newer_game(ann):
    practice = await ann.slash("practice", deal="1")
    await ann.slash("play")
    await practice.type("ddd 8-44")
    question = await ann.move("ddd 8-4")
    assert await draws(ann) == {"ranked": 0, "practice": 0}
    await question.tap(next(iter(question.buttons)))
    assert await draws(ann) == {"ranked": 0, "practice": 3}


async def test_games_of_one_name_get_buttons_that_differ(ann):
    first, second, _ = [await ann.slash("practice", deal=f"1234567{it}") for it in (9, 9, 4)]
    for table in (first, second):
        await table.tap("Unseen")
    labels = [button["label"] for (button,) in (await ann.move("d")).rows]
    assert len(set(labels)) == 3


@pytest.mark.parametrize(("choice", "played"), [(0, "daily"), (1, "practice")])
@pytest.mark.parametrize("line", ["ddd", "ddd" + ", 1-1" * 399])
async def test_after_a_move_on_an_older_table_the_bot_asks_and_one_tap_plays_the_line(
    ann, choice, played, line
):
    daily = await ann.slash("daily")
    await ann.slash("practice", deal="1")
    await daily.tap("Draw")
    question = await ann.move(line)
    assert [it.split(" · ")[0] for it in question.buttons] == ["Game 10 Mar", "Practice 1"]
    expected = {"daily": 1, "practice": 0}
    assert await draws(ann) == expected
    await question.tap(list(question.buttons)[choice])
    await ann.move("d")
    assert await draws(ann) == expected | {played: expected[played] + 4}


async def test_the_tables_last_used_are_offered_and_the_newest_too(ann):
    daily, ranked = await ann.slash("daily"), await ann.slash("play")
    hinted, _ = await ann.slash("practice", deal="2"), await ann.slash("practice", deal="1")
    for table, label in [(daily, "Draw"), (ranked, "Draw"), (hinted, "Hint")]:
        await table.tap(label)
    offered = [it.split(" · ")[0] for it in (await ann.move("d")).buttons]
    assert offered == ["Practice 2", "Ranked", "Game 10 Mar", "Practice 1"]


async def test_a_table_sent_again_settles_the_question(ann):
    daily = await ann.slash("daily")
    await ann.slash("practice", deal="1")
    await daily.tap("Draw")
    assert "Game" in (await ann.slash("table")).picture
    await ann.move("d")
    assert await draws(ann) == {"daily": 2, "practice": 0}


async def test_a_double_tap_on_the_answer_plays_the_line_once_and_gives_none_of_it_back(room, ann):
    await ann.slash("daily")
    table = await playing.look(room.services, User(ann.id, "Ann"), (await ann.games())[0].id)
    for _ in range(2):
        answer = await lines.type_in_chosen(room.services, User(ann.id, "Ann"), table.ref, "dd")
        assert (answer.unplayed, answer.notice) == ("", None)
    assert await draws(ann) == {"daily": 2}


async def test_refusals_and_suggestions_name_the_game(ann):
    await ann.slash("daily")
    await ann.slash("practice", deal="1")
    assert (await ann.move("1-1")).text.startswith("Practice 1: ")
    name = (await ann.suggestions("dr"))["d"]
    assert name == "d ‹Draw · Practice 1›"
    await ann.move(f"{name} d")
    assert await draws(ann) == {"daily": 0, "practice": 2}


@pytest.mark.parametrize(("minutes", "tables"), [(1, 1), (15, 2)])
async def test_a_line_removes_the_last_table_while_its_token_works(room, ann, minutes, tables):
    await ann.slash("daily")
    await room.env.advance_time(minutes * 60)
    await ann.move("d")
    assert len(room.channel.history(viewer=ann.actor)) == tables


async def test_a_clock_set_back_sends_no_line_and_no_give_up_to_the_wrong_game(room, ann):
    await (await ann.slash("daily")).tap("Draw")
    room.clock.advance(seconds=-20)
    await ann.slash("practice", deal="7")
    await ann.move("dddd")
    assert await draws(ann) == {"daily": 1, "practice": 4}
    assert "Practice" in (await ann.slash("giveup")).picture


async def test_after_three_abandoned_dailies_a_line_is_told_once_that_the_last_has_closed(
    room, ann
):
    for day in (11, 12, 13):
        await room.new_day(f"2026-03-{day}T12:00Z")
        await ann.slash("daily")
    room.clock.advance(days=2)
    assert "has closed" in (await ann.move("d")).text
    assert "no game under way" in (await ann.move("d")).text


async def test_after_a_restart_the_first_line_is_kept_on_the_table_and_costs_a_tap(migrated_url):
    async with open_room(migrated_url) as room:
        await (await room.player("Ann").slash("practice", deal="7")).tap("Draw")
    async with open_room(migrated_url) as room:
        ann = room.player("Ann")
        table = await ann.move("dd")
        assert ("62 in stock" in table.picture, given_back(table)) == (True, "dd")
        assert given_back(await table.tap("Play it")) == ""
        await ann.move("d")
        assert await draws(ann) == {"practice": 4}
        assert len(room.channel.history(viewer=ann.actor)) == 1


@pytest.mark.parametrize("line", ["8-4, 6 up, d, 7x, d", "1-2, d", "x", "d " * 999 + "x"])
async def test_a_refused_line_is_given_back_whole(ann, line):
    assert given_back(await ann.move(line)) == line  # There is no game yet.
    await ann.slash("daily")
    assert given_back(await ann.move(line)) == line
    assert given_back(await (await ann.slash("table")).type(line)) == line
    assert await draws(ann) == {"daily": 0}


async def test_a_line_too_long_for_a_message_is_given_back_as_a_file(ann):
    await ann.slash("daily")
    answer = await ann.move("d," * 2_999)
    assert "the limit is 2,000" in answer.text
    assert answer.file == b"d," * 2_999


async def test_what_is_left_of_a_line_that_ends_the_game_is_given_back(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    ended = await ann.move(f"{LOSING_LINE} 1f 2f")
    assert "Game over" in ended.text
    assert given_back(ended) == "1f, 2f"


@pytest.mark.parametrize(("line", "rest"), [("ddd", ""), ("ddd, 1-1, d", "1-1, d")])
async def test_a_line_whose_table_fails_to_send_is_not_called_unplayed(room, ann, line, rest):
    await ann.slash("daily")
    room.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert given_back(await ann.move(line)) == rest
    assert await draws(ann) == {"daily": 3}


async def test_a_box_that_was_opened_and_dismissed_holds_up_no_line(ann):
    await (await ann.slash("daily")).press("Type moves")
    await ann.move("d")
    assert await draws(ann) == {"daily": 1}


async def test_after_a_tap_on_a_finished_table_the_newest_is_only_offered(ann):
    lost = await (await ann.slash("practice", deal="7")).give_up()
    await ann.slash("daily")
    await lost.tap("Review")
    assert list((await ann.move("ddd")).buttons) == ["Game 10 Mar · 0↑"]
    assert await draws(ann) == {"daily": 0, "practice": 0}


async def test_the_next_line_leaves_a_table_that_holds_unplayed_moves(room, ann):
    await ann.slash("daily")
    await ann.move("d, 1-1, d")
    await ann.move("d")
    shown = [Screen(ann, it) for it in room.channel.history(viewer=ann.actor)]
    assert [given_back(it) for it in shown] == ["1-1, d", ""]


async def line_in_form(table):
    (label,) = (await table.press("Type moves")).modal["components"]
    return label["component"].get("value")


@pytest.mark.parametrize("line", ["d 7x d", "1-2 d"])
async def test_a_slip_leaves_the_table_at_the_bottom_and_the_line_in_the_form(room, ann, line):
    table = await (await ann.slash("daily")).type(line)
    assert [it.id for it in room.channel.history(viewer=ann.actor)] == [table.message.id]
    assert "⚠️" in table.text
    assert await line_in_form(table) == line
    mended = await table.type("d d")
    assert "⚠️" not in mended.text
    assert await line_in_form(mended) is None


async def test_moves_given_back_outlast_taps_until_the_form_is_emptied(ann):
    table = await (await ann.slash("daily")).type("d, 7♥ 1, d")
    table = await (await table.tap("Draw")).tap("Draw")
    assert given_back(table) == await line_in_form(table) == "7♥ 1, d"
    assert given_back(await table.type("")) == ""
    assert await draws(ann) == {"daily": 3}


async def test_a_slip_at_a_public_table_is_not_shown_to_the_channel(ann):
    answer = await (await ann.slash("play", public=True)).type("any words at all")
    assert answer.private
    assert given_back(answer) == "any words at all"
