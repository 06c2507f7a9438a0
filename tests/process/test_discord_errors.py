"""Each error that Discord documents for an answer, injected into a running bot."""

import pytest

from bot.chat.failures import Code
from tests.standin.processes import until
from tests.standin.records import moves_of
from tests.standin.server import TOKEN

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

TABLE = r"^(POST|PATCH) /(interactions|webhooks)/"


def refuse_table(host, status, code):
    """Fail the next request that carries a picture, whether or not a deferral came before it."""
    return host.discord.fail(TABLE, status, code, carrying="table.png")


@pytest.mark.parametrize(
    ("status", "code", "logged"),
    [
        (404, Code.UNKNOWN_INTERACTION, "too late"),
        (400, Code.ALREADY_ACKNOWLEDGED, "second copy"),
        (404, Code.UNKNOWN_WEBHOOK, "token is unknown"),
        (401, Code.INVALID_WEBHOOK_TOKEN, "token has expired"),
        (400, Code.TOO_MANY_FOLLOW_UPS, "too many follow-ups"),
    ],
)
async def test_an_answer_that_cannot_be_given_is_dropped_but_its_move_is_kept(
    host, status, code, logged
):
    ann = host.discord.player()
    table = await ann.slash("daily")
    refuse_table(host, status, code)
    lost = await table.start_tap("Draw")
    await host.bot.logged(logged)
    assert "1 move" in (await table.tap("Draw")).picture
    assert await moves_of(host.url, ann) == ["d"]
    assert len(host.discord.requests_for(lost)) == 1 + lost.deferred


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, Code.UNKNOWN_MESSAGE), (400, Code.ARCHIVED_THREAD), (403, Code.LOCKED_THREAD)],
)
async def test_a_table_that_cannot_be_edited_comes_as_a_new_private_one(host, status, code):
    old = await host.discord.player().slash("play", public=True)
    refuse_table(host, status, code)
    new = await old.tap("Draw")
    assert new.message["id"] != old.message["id"]
    assert (new.private, new.ref[1], new.file[:4]) == (True, 1, b"\x89PNG")


async def test_where_uploads_are_limited_a_table_is_text_and_can_be_played(host):
    ann = host.discord.player()
    table = await ann.slash("daily")
    refuse_table(host, 403, Code.UPLOADS_LIMITED)
    table = await table.tap("Draw")
    assert ("**Waste:**" in table.text, table.message["attachments"]) == (True, [])
    await ann.slash("move", moves="d")
    assert await moves_of(host.url, ann) == ["d", "d"]


@pytest.mark.parametrize("code", [Code.NO_ACCESS, Code.NO_PERMISSION])
async def test_a_missing_permission_is_explained_privately_and_never_retried(host, code):
    table = await host.discord.player().slash("play", public=True)
    refuse_table(host, 403, code)
    answer = await table.tap("Draw")
    assert answer.private
    assert "Attach Files" in answer.text
    assert sum(bool(it.files) for it in host.discord.requests_for(answer.exchange)) == 1


async def test_a_payload_that_discord_finds_invalid_is_logged_as_a_bug_with_no_token(host):
    table = await host.discord.player().slash("daily")
    refuse_table(host, 400, 50035)
    assert "went wrong on my side" in (await table.tap("Draw")).text
    await host.bot.logged("error code: 50035")
    assert "interaction-token" not in host.bot.log
    assert TOKEN not in host.bot.log


async def test_a_failure_on_discords_side_is_retried_with_the_same_picture(host):
    table = await host.discord.player().slash("daily")
    refuse_table(host, 502, 0)
    table = await table.tap("Draw")
    failed, delivered = (it for it in host.discord.requests_for(table.exchange) if it.files)
    assert failed.files == delivered.files


async def test_a_board_that_automod_blocks_is_sent_without_names(host):
    ann = host.discord.player()
    await ann.slash("daily")
    assert "user" in (await ann.slash("leaderboard")).text
    host.discord.fail(TABLE, 400, Code.BLOCKED_BY_AUTOMOD, carrying="This server**")
    board = await ann.slash("leaderboard")
    assert "This server**" in board.text
    assert "user" not in board.text


async def test_after_a_table_failed_to_send_a_resent_line_is_not_played_twice(host):
    ann = host.discord.player()
    await ann.slash("daily")
    trap = refuse_table(host, 404, Code.UNKNOWN_INTERACTION)
    await ann.start_slash("move", moves="d d")
    await until(trap.sprung.is_set)
    assert "Play your moves here?" in (await ann.slash("move", moves="d d")).text
    assert await moves_of(host.url, ann) == ["d", "d"]
    await ann.slash("move", moves="d")
    assert await moves_of(host.url, ann) == ["d", "d", "d"]


async def test_an_old_table_that_cannot_be_removed_troubles_nobody(host):
    ann = host.discord.player()
    await ann.slash("daily")
    host.discord.fail("^DELETE", 401, Code.INVALID_WEBHOOK_TOKEN)
    table = await ann.slash("move", moves="d")
    await host.bot.logged("could not be removed")
    await table.tap("Draw")
    assert len(host.discord.requests_for(table.exchange)) == 1 + table.exchange.deferred


async def test_an_answer_that_hangs_is_given_up_so_that_the_player_can_go_on(host):
    table = await host.discord.player().slash("daily")
    trap = host.discord.hold(TABLE, carrying="table.png")
    await table.start_tap("Draw")
    await until(trap.sprung.is_set)
    assert "1 move" in (await table.tap("Draw")).picture
    trap.released.set()
