"""The demo, in a real browser. The tests share one process, and so one channel."""

import re
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.position import Position
from tests.browser import (
    CHROMIUM,
    choose,
    chromium,
    latest,
    open_demo,
    running_demo,
    slash,
    tap,
    view_as,
)
from tests.winning import WINNING_MOVES, WON_DEAL

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="Chromium is not installed, so the demo can't be driven"
)
PAD_BUTTONS = 12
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


def test_the_daily_looks_and_answers_taps_and_choices_as_in_discord(browser, demo_url):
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

    for _ in range(2):
        choose(page, "Type moves")
        page.get_by_role("dialog").get_by_role("textbox").press("Escape")
        expect(latest(page).get_by_role("combobox")).to_have_text("More…", **SOON)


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


def assert_all_on_screen(page):
    controls = latest(page).locator(".component-button, .select-trigger").all()
    assert len(controls) > PAD_BUTTONS
    for part in (picture(page), *controls):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_picture_and_every_control_fit_a_phone_together(browser, demo_url):
    page = open_demo(browser, demo_url, width=360, height=740)
    slash(page, "settings", autoplay=False)
    slash(page, "practice", deal=WON_DEAL)
    assert_all_on_screen(page)

    positions = accumulate(WINNING_MOVES, Position.after, initial=deal(WON_DEAL))
    roomy = next(n for n, it in enumerate(positions) if it.layout.columns.count(()) == 3)
    slash(page, "move", moves=write_moves(WINNING_MOVES[:roomy]))
    expect(latest(page)).to_contain_text(f"{roomy} moves")
    assert_all_on_screen(page)

    slash(page, "play")
    slash(page, "move", moves="d" * 59)
    expect(picture(page)).to_have_attribute("alt", re.compile("^Stock: 4 cards"))
    assert_all_on_screen(page)

    tap(page, "Draw")
    expect(latest(page).locator(".message-content")).to_be_in_viewport(ratio=0.99)

    choose(page, "Give up")
    tap(page, "Yes, give up")
    tap(page, "Review")
    choose(page, "The end")
    expect(latest(page)).to_contain_text("of 104 cards up")
