"""The demo, in a real browser. The tests share one process, and so one channel."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, chromium, latest, open_demo, running_demo, slash, tap, view_as

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="Chromium is not installed, so the demo can't be driven"
)
SOON = {"timeout": 30_000}


@pytest.fixture(scope="module")
def demo_url(tmp_path_factory):
    with running_demo(tmp_path_factory.mktemp("demo")) as url:
        yield url


@pytest.fixture
def browser():
    """For one test only: while Playwright runs, no asynchronous test can."""
    with chromium() as browser:
        yield browser


def picture(page):
    return latest(page).locator(".attachment-image")


def test_a_tap_on_the_daily_changes_a_picture_that_lies_as_in_discord(browser, demo_url):
    page = open_demo(browser, demo_url, width=1280, height=900)
    slash(page, "daily")
    expect(picture(page)).to_have_attribute("alt", re.compile("^Stock: 63 cards"), **SOON)
    before = picture(page).screenshot()
    picture(page).hover()
    expect(latest(page).locator(".attachment-action")).to_have_count(1)
    expect(latest(page).locator(".attachment-action")).to_be_hidden()

    tap(page, "Draw")
    expect(picture(page)).to_have_attribute("alt", re.compile("^Stock: 62 cards"))
    assert picture(page).screenshot() != before
    box = picture(page).bounding_box()
    assert round(box["height"]) == 350
    assert latest(page).locator(".component-row").first.bounding_box()["y"] > box["y"] + 350


def test_another_players_message_and_its_edits_come_into_view_unasked(browser, demo_url):
    watcher, player = open_demo(browser, demo_url, height=500), open_demo(browser, demo_url)
    view_as(player, "Guest")
    watcher.get_by_role("log").evaluate("log => log.scrollTo(0, 0)")

    slash(player, "practice", deal=1, public=True)
    expect(picture(watcher)).to_have_attribute("alt", re.compile("^Stock: 63 cards"), **SOON)
    expect(latest(watcher)).to_contain_text("Practice", **SOON)
    expect(latest(watcher).get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1, **SOON)

    tap(player, "Draw")
    expect(picture(watcher)).to_have_attribute("alt", re.compile("^Stock: 62 cards"), **SOON)
    expect(latest(watcher).get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1, **SOON)
