"""From a token to an invite link: the questions at a terminal, and setting up the application."""

import stat

import pytest

from bot.chat.connecting import PERMISSIONS
from tests.standin.processes import running, started
from tests.standin.server import TOKEN
from tests.standin.terminal import CTRL_C, CTRL_D, at_terminal

pytestmark = pytest.mark.slow


TOKEN_QUESTION = "won't show): "
"""Its last space comes once the terminal has stopped echoing. Keys before that are dropped."""
ZONE_QUESTION, RUNNING = "time zone?", "with this link:\n\nhttps"
COMMANDS_ONLY = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


def edits(discord):
    return [it.body for it in discord.requests if it.method == "PATCH"]


def install(discord, kind):
    return discord.application["integration_types_config"][kind]["oauth2_install_params"]


async def test_a_pasted_token_and_enter_end_at_the_invite_link(discord, tmp_path):
    discord.gateway.servers = []
    async with at_terminal(discord, tmp_path, tz="Europe/Paris") as terminal:
        await terminal.shows("discord.com/developers/applications")
        await terminal.answer(TOKEN_QUESTION, f" {TOKEN} \n")
        await terminal.answer("[Europe/Paris]", "\n")
        await terminal.shows(RUNNING)
        *_, last_line = terminal.screen.split()
        await terminal.answer(RUNNING, CTRL_C)
        assert await terminal.exit_code() == 0
        assert TOKEN not in terminal.screen
    assert last_line.startswith("https://discord.com/oauth2/authorize?client_id=")
    saved = tmp_path / ".env"
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\nTIMEZONE=Europe/Paris\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert all(discord.application[it] for it in ("description", "tags", "icon"))
    assert discord.bot["avatar"].startswith("data:image/png")
    assert install(discord, "0") == {
        "scopes": ["bot", "applications.commands"],
        "permissions": PERMISSIONS.value,
    }
    assert install(discord, "1")["scopes"] == ["applications.commands"]

    discord.application["description"] = ""
    discord.requests.clear()
    async with at_terminal(discord, tmp_path) as terminal:
        await terminal.shows(RUNNING)
    assert edits(discord) == []


async def test_slips_are_asked_again_and_the_files_other_lines_are_kept(discord, tmp_path):
    saved = tmp_path / ".env"
    saved.write_text("# Jörg's\nDISCORD_TOKEN=\n\nBACKUP_DAYS=3")
    async with at_terminal(discord, tmp_path) as terminal:
        await terminal.answer(TOKEN_QUESTION, f"{TOKEN[:-1]}\n")
        await terminal.shows("Discord rejected")
        await terminal.answer(TOKEN_QUESTION, "my token\n")
        await terminal.shows("isn't a token")
        await terminal.answer(TOKEN_QUESTION, f"“{TOKEN}”\n")
        await terminal.answer(ZONE_QUESTION, "Mars\n")
        await terminal.shows("no such time zone")
        await terminal.answer(ZONE_QUESTION, "america/new york\n")
        await terminal.shows("Signed in")
    assert saved.read_text() == (
        f"# Jörg's\nDISCORD_TOKEN={TOKEN}\n\nBACKUP_DAYS=3\nTIMEZONE=America/New_York\n"
    )
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


async def test_a_token_that_was_reset_is_asked_for_and_nothing_else(discord, tmp_path):
    (saved := tmp_path / ".env").write_text("DISCORD_TOKEN=since.reset\n")
    async with at_terminal(discord, tmp_path) as terminal:
        await terminal.shows("Discord rejected")
        await terminal.answer(TOKEN_QUESTION, f"{TOKEN}\n")
        await terminal.shows("Saved")
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
async def test_stopping_at_the_question_leaves_nothing_behind(discord, tmp_path, key):
    async with at_terminal(discord, tmp_path) as terminal:
        await terminal.answer(TOKEN_QUESTION, key)
        assert await terminal.exit_code() == 0
        assert terminal.screen.endswith("\nNothing was saved.\n")
    assert (list(tmp_path.iterdir()), discord.requests) == ([], [])


async def test_a_read_only_folder_is_named_with_the_cure(discord, tmp_path):
    (folder := tmp_path / "theirs").mkdir(mode=0o500)
    async with at_terminal(discord, folder, timezone="UTC") as terminal:
        await terminal.answer(TOKEN_QUESTION, f"{TOKEN}\n")
        assert await terminal.exit_code() == 2
        assert terminal.screen.endswith(
            f"Can't write {folder}/.env: Permission denied. Run this in a folder of your own.\n"
        )


async def test_a_refused_edit_says_what_to_tick_and_the_bot_goes_on(discord, tmp_path):
    discord.fail("PATCH /applications/@me", 403, 50013, carrying="integration_types")
    async with at_terminal(discord, tmp_path, timezone="UTC") as terminal:
        await terminal.answer(TOKEN_QUESTION, f"{TOKEN}\n")
        await terminal.shows("tick User Install and Guild Install")
        await terminal.shows("connected to Gateway")
        assert (await discord.player().slash("play")).ref
    assert discord.application["description"]


async def test_what_a_host_has_chosen_in_the_portal_stays(discord, tmp_path):
    own = {"scopes": ["bot"], "permissions": 8}
    discord.application |= {"description": "Ours", "icon": "0a"}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": own}}
    discord.bot["avatar"] = "0b"
    async with running(discord, tmp_path):
        pass
    assert [list(it) for it in edits(discord)] == [["integration_types_config"], ["tags"]]
    assert install(discord, "0") == own


async def test_discords_default_install_gains_the_bot(discord, tmp_path):
    discord.application["integration_types_config"] = dict.fromkeys("01", COMMANDS_ONLY)
    async with started(discord, tmp_path) as bot:
        await bot.logged("Signed in")
    assert "bot" in install(discord, "0")["scopes"]
