"""The second release's challenges come through the upgrades."""

import sqlite3
from contextlib import closing
from datetime import datetime

from bot.app import build
from bot.features.challenges import cards as challenges_cards
from bot.features.challenges import queries
from bot.features.challenges import service as challenges
from bot.games.users import User
from bot.kinds import Kind
from bot.store import jobs
from bot.store.records.jobs import Work
from tests.support.challenges import add_spare
from tests.support.contents import restore
from tests.support.room import Clock, settings_for
from tests.support.winning import WON_DEAL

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
        async with app.services.database.reading() as db:
            due = await jobs.due(db, Work.CARD_EDIT, app.services.calendar.now(), 1, [0], [], 10)
        assert [it.key for it in due] == [CLOSED]
        cards = [await challenges_cards.card(app.services, it) for it in (CLOSED, OPEN)]
        assert [it.posted for it in cards] == [True, False]


async def test_an_open_challenge_with_no_cards_takes_an_easy_spare_and_keeps_its_terms(tmp_path):
    url = restore(2, tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("DELETE FROM games WHERE challenge_id = ?", (OPEN,))
        db.execute("UPDATE challenges SET number = NULL WHERE id = ?", (OPEN,))
        db.execute("UPDATE challenges SET redraw_at = NULL WHERE id = ?", (CLOSED,))
    async with build(settings_for(url), Clock(datetime.fromisoformat("2026-03-10T15:00Z"))) as app:
        await add_spare(app.services.database, Kind.CHALLENGE)
        assert await challenges.accept(app.services, User(1, "New"), OPEN)
        async with app.services.database.reading() as db:
            closed, still_open = [await queries.find(db, it) for it in (CLOSED, OPEN)]
    assert (still_open.number, still_open.terms) == (WON_DEAL, ("challenge", "easy", 2880))
    assert (closed.to_announce, still_open.to_announce) == (False, True)
