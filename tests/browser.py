"""The demo in the machine's own Chromium, and what a person does there.

    with running_demo(folder) as url, chromium() as browser:
        page = open_demo(browser, url, width=360)
        slash(page, "practice", deal="1")
        tap(page, "Draw")
        choose(page, "Unseen")
        screenshot(page, "table.png")

Each step returns once the bot has answered and the page is drawn.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
"""The flags that keep Chromium off the network."""

_PATIENCE_MS = 90_000
_WIDEST_PHONE = 480
_DRAWN = """least => {
    const page = window.simcordPreview;
    return page?.ready && !page.pendingQuery && page.publishedRevision >= least;
}"""


@contextmanager
def running_demo(folder):
    """The address of a `forty-thieves demo` that keeps its database in this folder."""
    command = [Path(sys.executable).with_name("forty-thieves"), "demo", "--no-browser"]
    settings = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    with subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.PIPE) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline().decode())[0]
        finally:
            demo.send_signal(signal.SIGINT)
            assert demo.wait(30) == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def open_demo(browser, url, width=360, height=740):
    """A new tab, with a touch screen if it is as narrow as a phone."""
    page = browser.new_page(
        viewport={"width": width, "height": height}, has_touch=width <= _WIDEST_PHONE
    )
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(url)
    _wait_until_drawn(page)
    return page


def latest(page):
    """The last message in the channel."""
    return page.locator(".channel-message").last


def slash(page, command, **options):
    page.get_by_role("textbox", name="Message").press_sequentially(f"/{command}")
    page.get_by_role("option", name=re.compile(rf"^\W*{command}\b")).first.click()
    composer = page.locator("#channel-composer")
    for name, value in options.items():
        field = composer.locator(f"input[data-option={name}]")
        if not field.count():
            composer.locator(".command-ghost").click()
            composer.get_by_role("option", name=re.compile(f"^{name}")).click()
        field.fill(str(value))
    _wait_until_drawn(page)
    with _answered(page, "run_command"):
        composer.get_by_role("button", name="Send").click()


def tap(page, label):
    """Press a button of the last message that has it. A label is exact, or else a pattern."""
    with _answered(page, "click"):
        page.get_by_role("log").get_by_role("button", name=label, exact=True).last.click()


def choose(page, option):
    """Pick from the last menu the first option whose words hold this text or pattern."""
    page.get_by_role("log").get_by_role("combobox").last.click()
    with _answered(page, "select"):
        page.get_by_role("option", name=option).first.click()


def view_as(page, player):
    with _answered(page, "viewer"):
        page.get_by_role("combobox", name="Viewing as").select_option(label=player)


def screenshot(page, file):
    """What is on the screen, and no more."""
    page.screenshot(path=file)


@contextmanager
def _answered(page, kind):
    def is_answer(response):
        return (
            response.url.endswith("/api/action") and response.request.post_data_json["kind"] == kind
        )

    with page.expect_response(is_answer) as answer:
        yield
    receipt = answer.value.json()
    assert not receipt.get("rejected"), receipt["diagnostics"]
    _wait_until_drawn(page, receipt["revision"])


def _wait_until_drawn(page, revision=0):
    page.wait_for_function(_DRAWN, arg=revision)
