"""What a simulation in one process can't show: taps that race, and what goes over the wire."""

import asyncio

import pytest

from tests.standin.payloads import Callback, Where
from tests.standin.processes import until
from tests.standin.records import games_of, moves_of
from tests.standin.spec import problems
from tests.support.winning import WINNING_LINE

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


async def test_two_simultaneous_taps_play_one_move_and_look_like_one(host):
    ann = host.discord.player()
    table = await ann.slash("daily")
    first, second = await asyncio.gather(table.tap("Draw"), table.tap("Draw"))
    assert await moves_of(host.url, ann) == ["d"]
    assert (first.text, first.ref) == (second.text, second.ref)


async def test_two_simultaneous_dailies_make_one_attempt(host):
    ann = host.discord.player()
    tables = await asyncio.gather(ann.slash("daily"), ann.slash("daily"))
    (game,) = await games_of(host.url, ann)
    assert [table.ref for table in tables] == [(game.id, 0)] * 2


async def test_a_stale_tap_plays_nothing_and_shows_the_table_as_it_stands(host):
    ann = host.discord.player()
    stale = await ann.slash("daily")
    fresh = await stale.move("w-4")
    assert (await stale.tap("Draw")).ref == fresh.ref
    assert await moves_of(host.url, ann) == ["w-4"]


async def test_someone_elses_tap_plays_nothing_and_gets_a_private_way_in(host):
    ann, bob = host.discord.player(), host.discord.player()
    table = await ann.slash("practice", deal="72", public=True)
    answer = await table.seen_by(bob).tap("Draw")
    assert (table.private, answer.private) == (False, True)
    assert "someone else's game" in answer.text
    assert host.discord.messages.find(table.message["id"]) == table.message
    assert await moves_of(host.url, ann) == []
    assert (await answer.tap("Today's game")).ref


async def test_a_tap_costs_one_request_which_carries_the_new_picture(host):
    tables = [await host.discord.player().slash("daily")]
    for _ in range(5):
        tables.append(await tables[-1].tap("Draw"))
    # On a busy machine, a tap may rightly be deferred.
    prompt = [table for table in tables[1:] if table.exchange.callback is Callback.EDIT]
    assert {len(host.discord.requests_for(table.exchange)) for table in prompt} == {1}
    assert len({table.file for table in tables}) == len(tables)
    assert len({table.message["id"] for table in tables}) == 1


async def test_a_typed_move_brings_a_new_table_and_removes_the_one_before(host):
    ann = host.discord.player()
    old = await ann.slash("daily")
    new = await ann.slash("move", moves="d")
    await until(lambda: old.message["id"] not in host.discord.messages.by_id)
    assert host.discord.messages.find(new.message["id"])["attachments"]


@pytest.mark.parametrize("where", [Where.DM, Where.USER_INSTALL])
async def test_a_game_can_be_played_and_ranked_where_the_bot_is_in_no_server(host, where):
    ann = host.discord.player(where)
    table = await (await ann.slash("daily")).tap("Draw")
    assert table.file.startswith(b"\x89PNG")
    assert await moves_of(host.url, ann) == ["d"]
    assert "Place **" in (await ann.slash("leaderboard")).text


async def test_taps_work_after_discord_asks_for_a_reconnection(host):
    ann = host.discord.player()
    table = await ann.slash("daily")
    await host.discord.gateway.ask_to_reconnect()
    await host.bot.connected()
    await table.tap("Draw")
    assert await moves_of(host.url, ann) == ["d"]


async def test_all_that_the_bot_sends_fits_discords_own_specification(host):
    ann, start = host.discord.player(), len(host.discord.requests)
    await ann.slash("settings", autoplay=False)
    table = await (await ann.slash("daily")).tap("Unseen")
    assert await ann.suggestions("w")
    won = await table.type(WINNING_LINE)
    answers = [await won.tap(label) for label in ("Share", "Scores", "Review")]
    answers.append(await answers[-1].tap("Replay"))
    answers += [await ann.slash(name) for name in ("help", "stats", "settings", "announce")]
    answers += [await (await ann.slash("play")).give_up(), await ann.slash("move", moves="d")]
    assert not any("went wrong" in answer.text for answer in answers)

    commands = [it for it in host.discord.requests if it.path.endswith("/commands")]
    sent = [it for it in (*commands, *host.discord.requests[start:]) if it.body]
    assert {it.method for it in sent} == {"PUT", "POST", "PATCH"}
    assert [found for it in sent for found in problems(it.method, it.path, it.body)] == []


@pytest.mark.parametrize("command", ["daily", "practice"])
async def test_a_line_sent_together_with_a_command_that_opens_a_game_is_not_played(host, command):
    ann = host.discord.player()
    await ann.slash("play")
    trap = host.discord.hold("/callback$|@original$", carrying="table.png")
    opening = await ann.start_slash(command)
    await until(trap.sprung.is_set)
    line = await ann.start_slash("move", moves="d")
    await until(lambda: line.callback)
    trap.released.set()
    await ann.answer(opening)
    assert "Which game" in (await ann.answer(line)).text
    assert not any(game.history.acted for game in await games_of(host.url, ann))


async def test_two_simultaneous_puzzles_make_one_attempt(host):
    ann = host.discord.player()
    tables = await asyncio.gather(ann.slash("puzzle"), ann.slash("puzzle"))
    (game,) = await games_of(host.url, ann)
    assert [table.ref for table in tables] == [(game.id, 0)] * 2


async def test_a_second_tap_while_a_replay_is_uploaded_posts_it_once(host):
    table = await host.discord.player().slash("play")
    ended = await (await table.tap("Draw")).give_up()
    replay = await (await ended.tap("Review")).tap("Replay")
    trap = host.discord.hold("^POST", carrying="replay.gif")
    first = await replay.start_tap("Post it here")
    await until(trap.sprung.is_set)
    second = await replay.tap("Post it here")
    trap.released.set()
    assert (second.private, (await replay.player.answer(first)).private) == (True, False)


@pytest.mark.parametrize(
    ("option", "edits"), [("Type moves", 1), ("How to play", 1), ("Unseen", 0)]
)
async def test_a_menu_is_cleared_so_that_its_option_can_be_chosen_again(host, option, edits):
    ann = host.discord.player()
    table, start = await ann.slash("daily"), len(host.discord.requests)
    await table.tap(option)
    await ann.slash("settings")  # It is served after the choice.
    sent = [it for it in host.discord.requests[start:] if it.method == "PATCH"]
    by_its_own_token = f"{table.exchange.asked['token']}/messages/@original"
    assert [it.path.endswith(by_its_own_token) for it in sent] == [True] * edits
    assert all(it.body["components"] and "content" not in it.body for it in sent)
