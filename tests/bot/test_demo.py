"""The demo, in a real browser."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import CHROMIUM, QUIET


@pytest.fixture
def demo_url(tmp_path):
    command = [Path(sys.executable).with_name("forty-thieves"), "demo", "--no-browser"]
    settings = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    with subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline().decode())[0]
        finally:
            demo.send_signal(signal.SIGINT)
            assert demo.wait(30) == 0


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed, so the demo can't be driven")
def test_a_tap_on_the_daily_changes_the_picture(demo_url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        page.goto(demo_url)
        page.get_by_role("textbox", name="Message").press_sequentially("/daily")
        page.get_by_role("option", name=re.compile("daily")).click()
        page.keyboard.press("Enter")

        def picture(stock):
            image = page.get_by_role("img", name=re.compile(f"^Stock: {stock} cards"))
            expect(image).to_have_js_property("naturalWidth", 1100, timeout=90_000)
            return image.screenshot()

        before = picture(63)
        page.get_by_role("button", name="Draw", exact=True).click()
        assert picture(62) != before
