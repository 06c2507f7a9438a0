"""The README's way without make: the newest libraries, and only what the wheel holds."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.standin.processes import REDIRECT, running
from tests.support.browser import CHROMIUM, chromium, latest, open_demo, running_demo, slash, tap
from tests.support.winning import WINNING_LINE, WON_DEAL

pytestmark = pytest.mark.slow


ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The installed command, by its environment's own Python, which heeds the redirect."""
    tools = tmp_path_factory.mktemp("tools")
    uv = Path(sys.executable).with_name("uv")
    subprocess.run(
        [uv, "tool", "install", "--quiet", "--python", sys.executable, ".[demo]"],
        cwd=ROOT,
        env=os.environ | {"UV_TOOL_DIR": str(tools), "UV_TOOL_BIN_DIR": str(tools / "bin")},
        check=True,
    )
    return tools / "forty-thieves/bin/python", tools / "forty-thieves/bin/forty-thieves"


async def test_an_install_with_no_constraints_plays_a_whole_game(installed, discord, tmp_path):
    ann = discord.player()
    async with running(discord, tmp_path, (*installed, "run"), pythonpath=REDIRECT) as bot:
        await ann.slash("settings", autoplay=False)
        table = await ann.slash("practice", deal=str(WON_DEAL))
        assert "💡" in (await table.tap("Hint")).text
        won = await table.type(WINNING_LINE)
        assert "You won" in won.text
        assert (await won.tap("Review")).file
        assert "Draw" not in (await replace(ann, locale="ja").slash("play")).buttons
    assert "Traceback" not in bot.log


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so the demo can't be driven")
def test_its_demo_can_be_played(installed, tmp_path):
    with running_demo(tmp_path, program=installed) as url, chromium() as browser:
        page = open_demo(browser, url)
        slash(page, "practice", deal=1)
        tap(page, "Draw")
        expect(latest(page).get_by_role("img", name=" 62 in stock")).to_be_visible()
