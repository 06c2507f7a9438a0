"""The demo in the machine's own Chromium, and what a person does there.

    with running_demo(folder) as url, chromium() as browser:
        page = open_demo(browser, url, width=360)
        slash(page, "practice", deal="1")
        tap(page, "Draw")
        choose(page, "Unseen")
        screenshot(page, "table.png")

Each step returns once the bot has answered and the page is drawn. From a shell, with a step for
each command, button or option of a menu, this saves a phone's screen:

    python -m tests.support.browser table.png "/practice deal:1" Draw Unseen

`measure_rows` and `count_lines` use the page's style sheet, and need no running demo.
"""

import html
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from bot.demo.page import addition

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
"""The flags that keep Chromium off the network."""

PHONE_WIDTH, PHONE_HEIGHT = 360, 640

_PATIENCE_MS = 90_000
_WIDEST_PHONE = 480
_DRAWN = """least => {
    const page = window.simcordPreview;
    return page?.ready && !page.pendingQuery && page.publishedRevision >= least;
}"""
_EMPTY_MESSAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/preview.css">
<main class="preview-app" style="--preview-width: 100vw"><article class="channel-message">
<div class="message-components"></div></article></main>"""
_MEASURE = """async rows => {
    const add = (parent, tag, className, textContent = "") =>
        parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
    const message = document.querySelector(".message-components");
    for (const buttons of rows) {
        const row = add(message, "div", "component-row");
        for (const { label, emoji } of buttons) {
            const button = add(row, "button", `component-button ${label ? "" : "is-icon-only"}`);
            if (emoji) add(button, "span", "button-emoji", emoji.name ?? emoji);
            if (label) add(button, "span", "button-label", label);
        }
    }
    message.getBoundingClientRect();  // Only a layout starts the loading of fonts.
    await document.fonts.ready;
    return [...message.children].map(row => {
        const { columnGap, marginTop } = getComputedStyle(row);
        const { width, height } = row.getBoundingClientRect();
        const needed = [...row.children].reduce((sum, button) => {
            const label = button.querySelector(".button-label");
            const hidden = label ? label.scrollWidth - label.clientWidth : 0;
            return sum + button.getBoundingClientRect().width + hidden + parseFloat(columnGap);
        }, -parseFloat(columnGap));
        return [height + parseFloat(marginTop), width - needed];
    });
}"""
_COUNT_LINES = """async texts => {
    const message = document.querySelector(".message-components");
    message.className = "message-content";
    message.innerHTML = texts.map(lines => `<div>${lines.join("")}</div>`).join("");
    message.getBoundingClientRect();
    await document.fonts.ready;
    const count = it => Math.round(it.offsetHeight / parseFloat(getComputedStyle(it).lineHeight));
    return [...message.children].map(text => [...text.children].map(count));
}"""


class MeasuredRow(NamedTuple):
    buttons: list
    height: float
    """In pixels, with the gap above the row."""
    spare: float
    """The pixels of width that are left over. It is negative if the row is too wide."""

    @property
    def wraps(self):
        """Whether the row takes a second line, or its only label is cut short."""
        return self.spare < 0


def measure_rows(browser, rows, width=PHONE_WIDTH):
    """Lay out rows of buttons as the demo does. Give all rows in one call: thousands are quick.

    A button is a label, or a dict with a `label`, an `emoji` or both, as in Discord's payloads.
    """
    rows = [list(row) for row in rows]
    buttons = [[{"label": it} if isinstance(it, str) else it for it in row] for row in rows]
    sizes = _on_empty_message(browser, _MEASURE, buttons, width)
    return [MeasuredRow(row, *size) for row, size in zip(rows, sizes, strict=True)]


def count_lines(browser, texts):
    """For each message's text, how many lines each of its own takes on a phone."""

    def marked_up(line):
        line = re.sub(r"<t:\d+:R>", "in 23 hours", line).replace("\\", "")
        line = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", html.escape(line))
        kind = "markdown-subtext" if line.startswith("-# ") else ""
        return f'<div class="{kind}">{line.removeprefix("-# ")}</div>'

    lines = [[*map(marked_up, text.splitlines())] for text in texts]
    return _on_empty_message(browser, _COUNT_LINES, lines, PHONE_WIDTH)


def _on_empty_message(browser, script, argument, width):
    def serve(route):
        path = urlsplit(route.request.url).path
        file = files("simcord.preview") / "static" / path.lstrip("/")
        if path == "/":
            route.fulfill(body=_EMPTY_MESSAGE, content_type="text/html")
        else:
            kind = "text/css" if path.endswith(".css") else "font/ttf"
            route.fulfill(body=file.read_bytes() + addition(path).encode(), content_type=kind)

    with browser.new_page(viewport={"width": width, "height": PHONE_HEIGHT}) as page:
        page.route("**/*", serve)
        page.goto("http://localhost/")
        return page.evaluate(script, argument)


@contextmanager
def running_demo(folder, *options, program=None):
    """The address of a `forty-thieves demo` that keeps its database in this folder.

    It is this checkout's, unless `program` is the command of one that is installed elsewhere.
    """
    own = [Path(sys.executable).with_name("forty-thieves")]
    command = [*(program or own), "demo", "--no-browser", *options]
    settings = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    settings["PYTHONPATH"] = "" if program else str(Path(__file__).parents[2])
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


def open_demo(browser, url, width=PHONE_WIDTH, height=PHONE_HEIGHT):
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


def send(page, line):
    """Type a command straight through, such as `/practice deal:1`, and send it."""
    page.get_by_role("textbox", name="Message").fill(line)
    with _answered(page, "run_command"):
        page.get_by_role("button", name="Send").click()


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
        page.get_by_role("group", name="Play as").get_by_role("button", name=player).click()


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


def main(file, *steps):
    with TemporaryDirectory() as folder, running_demo(folder) as url, chromium() as browser:
        page = open_demo(browser, url)
        for step in steps:
            if step.startswith("/"):
                send(page, step)
            elif page.get_by_role("log").get_by_role("button", name=step, exact=True).count():
                tap(page, step)
            else:
                choose(page, step)
        screenshot(page, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
