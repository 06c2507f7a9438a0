"""The host's commands, each as a process of its own."""

import asyncio
import shutil
import socket
import stat

import pytest

from bot.store.checking import examine_file
from bot.store.upgrade import Format
from tests.standin.processes import RUN, running, started, until
from tests.standin.server import TOKEN, StandIn
from tests.support.contents import contents, restore_format_1

pytestmark = pytest.mark.slow


PASSWORD = "hunter2"


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
def command(discord, tmp_path):
    """Runs a command to its end, and returns its exit code and its lines."""

    async def run(*arguments, **settings):
        async with started(discord, tmp_path, (RUN[0], *arguments), **settings) as process:
            return await process.exit_code(), process.log.splitlines()

    return run


@pytest.fixture
def unreachable():
    """The URL of a server that refuses connections."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield f"postgres://bot:{PASSWORD}@127.0.0.1:{taken.getsockname()[1]}/games"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"discord_token": ""}, "DISCORD_TOKEN is not set."),
        ({"timezone": "Mars"}, "TIMEZONE: there is no such time zone."),
        ({"database_url": "sqlite:///no/games.db"}, "its folder is missing or read-only."),
        ({"database_url": "sqlite:///."}, "it is a folder."),
    ],
)
async def test_what_only_the_host_can_mend_gets_one_line_and_exit_code_2(
    command, discord, tmp_path, settings, message
):
    code, (line,) = await command("run", **settings)
    assert message in line
    assert (code, discord.requests, list(tmp_path.iterdir())) == (2, [], [])


async def test_a_server_that_is_not_up_yet_gets_exit_code_1_so_that_the_bot_is_restarted(
    command, unreachable
):
    code, (line,) = await command("run", database_url=unreachable)
    assert line.startswith("Can't use the database at postgresql://bot:***@127.0.0.1")
    assert code == 1


async def test_check_tries_everything_and_changes_nothing(command, discord, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfTIMEZONE = 'asia/tokyo'\r\n")
    code, (settings, database, token) = await command("check")
    assert code == 0
    assert "Asia/Tokyo" in settings
    assert f"{tmp_path}/forty-thieves.db is not set up yet" in database
    assert "Discord accepts it" in token
    assert {request.method for request in discord.requests} == {"GET"}
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


async def test_check_says_how_far_it_got_and_never_repeats_a_rejected_token(command, tmp_path):
    restore_format_1(tmp_path / "forty-thieves.db")
    code, (_, database, token) = await command("check", discord_token=PASSWORD, log_level="debug")
    assert (code, database.startswith("Database: ")) == (2, True)
    assert token.startswith("Discord rejected DISCORD_TOKEN")
    assert PASSWORD not in token


async def test_a_backup_made_during_play_can_be_restored_and_played_on(command, discord, tmp_path):
    ann = discord.player()
    async with running(discord, tmp_path, log_level="debug") as bot:
        table = await (await ann.slash("practice", deal="1")).tap("Draw")
        backup = asyncio.create_task(command("backup", "copy.db", discord_token=""))
        while not backup.done():
            await discord.player().slash("play")
        assert (await backup)[0] == 0
        later = await table.tap("Draw")
    assert TOKEN not in bot.log
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.rglob("*")} == {0o600, 0o700}

    async with running(discord, tmp_path, database_url="sqlite:///copy.db"):
        restored = await ann.slash("table")
        assert restored.ref.revision > later.ref.revision
        assert (await restored.tap("Draw")).file == later.file


async def test_a_backup_that_another_program_put_in_place_is_made_safe_once(
    command, discord, tmp_path, database_url
):
    ann = discord.player()
    code, (line,) = await command("restore", "--in-place", database_url=database_url)
    assert (code, "Put the backup there first" in line) == (2, True)
    async with running(discord, tmp_path, database_url=database_url):
        await (await ann.slash("play")).tap("Draw")
    code, lines = await command("restore", "--in-place", database_url=database_url)
    assert (code, lines[1].startswith("All play since 20")) == (0, True)
    async with running(discord, tmp_path, database_url=database_url) as bot:
        assert "Ranked games that go on as practice: 1." in bot.log
        assert "Practice" in (await ann.slash("table")).picture


@pytest.mark.parametrize("arguments", [(), ("copy.db", "--in-place")])
async def test_restore_needs_one_backup(command, arguments):
    code, (line,) = await command("restore", *arguments)
    assert (code, line.startswith("Give either")) == (2, True)


async def test_backup_points_a_postgresql_host_to_pg_dump(command, unreachable):
    code, (line,) = await command("backup", "copy.db", database_url=unreachable)
    assert (code, "pg_dump" in line) == (2, True)


async def test_transfer_prints_the_counts_and_works_only_once(command, database_url, tmp_path):
    source = restore_format_1(tmp_path / "forty-thieves.db")
    code, lines = await command("transfer", database_url, discord_token="")
    assert code == 0
    assert {"9 games", "3 players"} < {line.strip() for line in lines}
    assert await contents(database_url) == await contents(source)

    code, (line,) = await command("transfer", database_url)
    assert (code, "already holds data" in line) == (2, True)


async def test_check_fails_on_a_damaged_database_and_says_what_to_do(command, tmp_path):
    restore_format_1(file := tmp_path / "forty-thieves.db")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    code, (_, line) = await command("check")
    assert (code, "is damaged" in line, line.endswith("Restore a backup.")) == (2, True, True)


async def test_a_host_goes_back_to_the_automatic_backup_after_a_kill(command, discord, tmp_path):
    restore_format_1(file := tmp_path / "forty-thieves.db")
    ann = discord.player()
    async with running(discord, tmp_path) as bot:
        await until(lambda: bot.log.count("Backed up to") == 2)
        before_upgrade, backup = sorted(tmp_path.glob("backups/*.db"))
        code, (line,) = await command("restore", backup)
        assert (code, "The bot is running" in line) == (2, True)
        await until(lambda: bot.log.count("removed the bot") == 2)  # Each empties the -wal file.
        await (await ann.slash("play")).tap("Draw")
    assert examine_file(before_upgrade) is Format.OLDER

    shutil.copy(backup, file)
    code, (line,) = await command("run")
    assert (code, line.endswith(f"forty-thieves restore {file}")) == (2, True)
    assert (await command("restore", file))[0] == 0
    async with running(discord, tmp_path):
        assert "haven't played" in (await ann.slash("table")).text


async def test_a_bot_that_has_run_before_makes_no_database_unless_told(command, discord, tmp_path):
    (home := tmp_path / "home").mkdir()
    discord.commands.append({"id": "1", "type": 1, "name": "play"})  # Another program's.
    async with running(discord, home):
        pass
    discord.requests.clear()
    for arguments in ("run", "check"):
        code, lines = await command(arguments)
        assert (code, "run --new" in lines[-1]) == (2, True)
    assert {request.method for request in discord.requests} == {"GET"}
    assert list(tmp_path.iterdir()) == [home]
    async with running(discord, tmp_path, (*RUN, "--new")):
        assert (await discord.player().slash("play")).ref


async def test_the_demo_lists_its_languages_if_it_is_asked_for_another(command):
    code, lines = await command("demo", "--language", "xx")
    assert code == 2
    assert "no language 'xx'. Choose from en, de," in lines[-1]
