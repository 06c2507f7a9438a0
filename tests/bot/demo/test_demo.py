"""The demo, in a real browser. The tests share one process, and so one channel."""

import re
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from discord.utils import snowflake_time
from playwright.sync_api import expect

from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.position import Position
from tests.support.browser import (
    CHROMIUM,
    choose,
    chromium,
    latest,
    measure_rows,
    open_demo,
    running_demo,
    send,
    slash,
    tap,
    view_as,
)
from tests.support.winning import WINNING_MOVES, WON_DEAL

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not CHROMIUM, reason="Chromium is not installed, so the demo can't be driven"
    ),
]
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
    expect(picture(page)).to_have_attribute("alt", re.compile(" 63 in stock"), **SOON)
    before = picture(page).screenshot()
    picture(page).hover()
    expect(latest(page).locator(".attachment-action")).to_have_count(1)
    expect(latest(page).locator(".attachment-action")).to_be_hidden()

    tap(page, "Draw")
    expect(picture(page)).to_have_attribute("alt", re.compile(" 62 in stock"))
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
    view_as(player, "Bob")
    watcher.get_by_role("log").evaluate("log => log.scrollTo(0, 0)")

    slash(player, "practice", deal=1, public=True)
    expect(picture(watcher)).to_have_attribute("alt", re.compile(" 63 in stock"), **SOON)
    expect(latest(watcher).get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1, **SOON)

    tap(player, "Draw")
    expect(picture(watcher)).to_have_attribute("alt", re.compile(" 62 in stock"), **SOON)
    expect(latest(watcher).get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1, **SOON)


def assert_all_on_screen(page, more_than=PAD_BUTTONS):
    controls = latest(page).locator(".component-button, .select-trigger")
    expect(controls.nth(more_than)).to_be_visible(**SOON)
    for part in (picture(page), *controls.all()):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_picture_and_every_control_fit_a_phone_together(browser, demo_url):
    page = open_demo(browser, demo_url, width=360, height=640)
    slash(page, "settings", autoplay=False)
    slash(page, "practice", deal=WON_DEAL)
    assert_all_on_screen(page)

    positions = accumulate(WINNING_MOVES, Position.after, initial=deal(WON_DEAL))
    roomy = next(n for n, it in enumerate(positions) if it.layout.columns.count(()) == 3)
    send(page, f"/move {write_moves(WINNING_MOVES[:roomy])}")
    expect(picture(page)).to_have_attribute("alt", re.compile("empty"))
    assert_all_on_screen(page)

    slash(page, "play")
    send(page, f"/move {'d' * 59}")
    expect(picture(page)).to_have_attribute("alt", re.compile(" 4 in stock"))
    assert_all_on_screen(page)

    tap(page, "Draw")
    assert_all_on_screen(page)

    choose(page, "Give up")
    tap(page, "Yes, give up")
    tap(page, "Review")
    expect(picture(page)).to_have_attribute("alt", re.compile("chance of winning"), **SOON)
    assert_all_on_screen(page, more_than=2)


def expect_stock(page, cards):
    expect(picture(page)).to_have_attribute("alt", re.compile(f" {cards} in stock"), **SOON)


def test_moves_are_sent_however_they_are_typed(browser, demo_url):
    page = open_demo(browser, demo_url)
    box = page.get_by_role("textbox", name="Message")
    send(page, "/practice deal: 2 public:False")
    expect_stock(page, 63)

    box.press_sequentially("/move d d")
    box.press("Enter")
    expect_stock(page, 61)
    expect(box).to_be_empty()

    def type_three_draws():
        box.press_sequentially("/move")
        page.get_by_role("option", name="/move").click()
        page.keyboard.type("ddd")

    type_three_draws()
    expect(page.get_by_role("option", name="ddd")).to_be_visible(**SOON)
    assert page.locator(".command-option-input").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.keyboard.press("Enter")
    expect_stock(page, 58)

    suggesting = []
    page.wait_for_function("() => window.simcordPreview.ready")
    page.route("**/api/action", lambda route: suggesting.append(route))
    with page.expect_request("**/api/action"):
        type_three_draws()
    page.keyboard.press("Enter")
    page.unroute("**/api/action")  # This lets the request for suggestions go on.
    expect_stock(page, 55)
    assert suggesting[0].request.post_data_json["kind"] == "autocomplete_command"

    for line, complaint in (("/mvoe d", "There is no /mvoe"), ("/play public:2", "wasn't sent")):
        box.fill(line)
        box.press("Enter")
        expect(page.locator("#demo-notice")).to_contain_text(complaint, **SOON)
        expect(box).to_have_value(line)


def test_a_tap_just_after_another_is_played_unless_its_own_message_changed(browser, demo_url):
    ann, bob, ann_again = (open_demo(browser, demo_url) for _ in range(3))
    view_as(bob, "Bob")
    expect(bob.get_by_role("button", name="Bob", pressed=True)).to_be_visible()
    send(bob, "/practice 3")
    send(ann, "/practice 4")
    expect_stock(ann_again, 63)

    held = []
    for page in (bob, ann_again):
        page.route("**/api/action", lambda route: held.append(route))
        with page.expect_request("**/api/action"):
            latest(page).get_by_role("button", name="Draw", exact=True).click()
    tap(ann, "Draw")
    for route in held:
        route.continue_()

    expect_stock(bob, 62)
    expect(ann_again.locator("#demo-notice")).to_contain_text("just changed", **SOON)
    expect_stock(ann_again, 62)


def test_the_clock_runs(browser, demo_url):
    page = open_demo(browser, demo_url)
    before = datetime.now(UTC)
    soon = int((before + timedelta(seconds=50)).timestamp())
    page.get_by_role("textbox", name="Message").fill(f"Closes <t:{soon}:R>")
    page.keyboard.press("Enter")
    countdown = latest(page).locator(".discord-timestamp")
    expect(countdown).to_have_text(re.compile(r"in \d+ seconds"), **SOON)
    expect(countdown).not_to_have_text(countdown.inner_text(), **SOON)
    assert snowflake_time(int(latest(page).get_attribute("data-message-id"))) >= before


def test_a_tab_says_that_the_demo_has_stopped_and_comes_back_with_it(browser, tmp_path):
    with running_demo(tmp_path) as url:
        page = open_demo(browser, url)
        send(page, "/practice 1")
        tap(page, "Draw")
    expect(page.get_by_text("The demo has stopped")).to_be_visible(**SOON)
    with running_demo(tmp_path):
        expect(latest(page)).to_contain_text("two-deck", **SOON)
        page.wait_for_function("() => window.simcordPreview.ready")
        send(page, "/table")
        expect_stock(page, 62)


def test_a_channel_and_a_role_can_be_typed_by_name(browser, tmp_path):
    with running_demo(tmp_path) as url:
        page = open_demo(browser, url)
        send(page, "/announce channel:#card-room role:@champion")
        expect(page.get_by_role("log")).to_contain_text(re.compile("#card-room.*pings @Champion"))


def test_four_players_can_start_a_match_at_once_on_a_phone(browser, tmp_path):
    with running_demo(tmp_path) as url:
        page = open_demo(browser, url)
        send(page, "/challenge")
        for player in ("Bob", "Cy", "Di", "Ann"):
            expect(page.get_by_role("button", name=player, exact=True)).to_be_in_viewport(ratio=1)
            view_as(page, player)
            tap(page, "Accept")
            expect(picture(page)).to_have_attribute("alt", re.compile("^Puzzle challenge"), **SOON)


def test_a_tap_after_a_search_is_answered_while_the_worker_idles(browser, demo_url):
    page = open_demo(browser, demo_url)
    send(page, "/practice 1")
    tap(page, "Hint")
    tap(page, "Draw")
    expect_stock(page, 62)


def test_rows_are_measured_as_the_demo_draws_them(browser, demo_url):
    page = open_demo(browser, demo_url)
    send(page, "/practice 1")
    rows = latest(page).locator(".component-row:has(.component-button)").all()
    measured = measure_rows(browser, [row.locator("button").all_inner_texts() for row in rows])
    gap = 8
    assert len(rows) > 3
    for row, size in zip(rows, measured, strict=True):
        widths = [button.bounding_box()["width"] + gap for button in row.locator("button").all()]
        assert size.spare == pytest.approx(row.bounding_box()["width"] - sum(widths) + gap, abs=0.5)
        assert size.height == row.bounding_box()["height"] + gap

    rows = [[{"emoji": "🔥"}] * 4, ["Draw to next play"] * 3, ["Far too long " * 6]]
    found = [(row.wraps, row.height) for row in measure_rows(browser, rows)]
    assert found == [(False, 44), (True, 132), (True, 44)]
