"""The upgrade to the third format picks up the cards that the second release had given up on."""

import sqlite3
from contextlib import closing
from datetime import datetime

from bot.app import build
from bot.features.challenges.service import cards as challenges_cards
from tests.bot.store.contents import restore
from tests.room import Clock, settings_for

CLOSED, OPEN = "qd4OwVsvH7ky", "kFYETlJzF1ki"


async def test_a_closed_card_gets_one_more_edit_and_an_unseen_rematch_may_be_posted(tmp_path):
    url = restore(2, tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.execute("UPDATE challenges SET redraw_at = NULL")
        db.execute(
            "UPDATE challenges SET rematch_of = ?, message_id = NULL, number = NULL WHERE id = ?",
            (CLOSED, OPEN),
        )
    async with build(settings_for(url), Clock(datetime.fromisoformat("2026-03-10T15:00Z"))) as app:
        assert [it.card_id for it in await challenges_cards.due(app.services, [], 10)] == [CLOSED]
        cards = [await challenges_cards.card(app.services, it) for it in (CLOSED, OPEN)]
        assert [it.posted for it in cards] == [True, False]
