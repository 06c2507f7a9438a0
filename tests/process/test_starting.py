import pytest

from bot.chat.failures import Code
from tests.standin.payloads import Callback
from tests.standin.processes import RUN, running, started, until
from tests.standin.server import TOKEN

pytestmark = pytest.mark.slow


async def refusal(discord, folder, **settings):
    """The last words of a bot that stops for good, with the exit code that says not to retry."""
    async with started(discord, folder, log_level="debug", **settings) as bot:
        assert await bot.exit_code() == 2
    assert "Traceback" not in bot.log
    assert settings.get("discord_token", TOKEN) not in bot.log
    return bot.log.splitlines()[-1]


async def test_a_token_that_discord_rejects_gives_one_clear_message(discord, tmp_path):
    last_words = await refusal(discord, tmp_path, discord_token="some-other.token")
    assert last_words.startswith("Discord rejected DISCORD_TOKEN")


@pytest.mark.parametrize(("code", "words"), [(4004, "rejected DISCORD_TOKEN"), (4014, "4014")])
async def test_a_gateway_that_closes_for_good_is_not_tried_again(discord, tmp_path, code, words):
    discord.gateway.close_code = code
    assert words in await refusal(discord, tmp_path)
    assert discord.gateway.identifies == 1


async def test_a_slow_first_start_with_no_new_commands_allowed_still_serves_the_daily(
    discord, tmp_path
):
    discord.fail("PUT .*/commands$", 400, Code.TOO_MANY_COMMANDS_TODAY)
    ann, bob = discord.player(), discord.player()
    async with running(discord, tmp_path) as bot:
        await until(bot.workers)
        with bot.workers_frozen():
            waiting = await ann.start_slash("daily")
            await waiting.acknowledged.wait()
            assert (await bob.slash("play")).ref
            assert (waiting.callback, waiting.answer) == (Callback.DEFER_SEND, None)
        table = await ann.answer(waiting)
    assert table.private
    assert "Draw" in table.buttons
    assert "no more new commands today" in bot.log


async def test_an_app_with_activities_gets_its_commands_and_keeps_its_launcher(discord, tmp_path):
    discord.enable_activities()
    (launcher,) = discord.commands
    async with running(discord, tmp_path):
        commands = {it["name"]: it for it in discord.commands}
    assert commands.keys() >= {"play", "daily"}
    assert commands["launch"].items() >= launcher.items()


async def test_a_long_rate_limit_on_the_commands_does_not_keep_players_waiting(discord, tmp_path):
    for method in ("GET", "PUT"):
        discord.limit(f"{method} .*/commands$", seconds=1_200)
    async with running(discord, tmp_path, (*RUN, "--new")) as bot:
        assert (await discord.player().slash("play")).ref
    assert "no commands for 20 min" in bot.log


async def test_a_long_rate_limit_on_signing_in_is_named_and_may_be_retried(discord, tmp_path):
    discord.limit("/users/@me$", seconds=1_200)
    async with started(discord, tmp_path) as bot:
        assert await bot.exit_code() == 1
    assert bot.log.endswith("Try again in 20 min.\n")


async def test_a_process_is_not_refused_for_the_commands_of_one_that_started_with_it(
    discord, tmp_path, database_url
):
    settings = {"database_url": database_url, "shard_count": 2}
    asking = discord.hold("GET .*/commands$")
    async with started(discord, tmp_path, shard_ids=1, **settings) as slower:
        await until(asking.sprung.is_set)
        async with running(discord, tmp_path, shard_ids=0, **settings):
            asking.released.set()
            await slower.connected(shard=1)
