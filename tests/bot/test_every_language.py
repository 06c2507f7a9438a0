import asyncio

import pytest

from bot.languages import LANGUAGES
from tests.support.browser import CHROMIUM, chromium, measure_rows
from tests.walks import AREAS, rows_of_buttons, sent_on_a_walk

pytestmark = pytest.mark.slow


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_screen_is_accepted_by_discord_and_fits_a_phone(code, tmp_path):
    """SimCord refuses a payload that is over a limit, and the bot then logs an error."""
    sent = [await sent_on_a_walk(area, LANGUAGES[code], tmp_path) for area in AREAS]
    rows = await asyncio.to_thread(measured, list(rows_of_buttons(sent)))
    assert len(rows) > 500
    assert {tuple(it.get("label") for it in row.buttons) for row in rows if row.wraps} == set()


def measured(rows):
    with chromium() as browser:
        return measure_rows(browser, rows)
