"""The list of a player's games."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.features.challenges import queries as challenges
from bot.features.leaderboards.service import PAGE_ROWS, pages_for
from bot.features.stats import queries
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameView, describe
from bot.store.records.challenges import Verdict
from bot.store.records.games import Preferences


class ListedGame(NamedTuple):
    """One row of History."""

    table: GameView
    started_at: datetime
    """It is in the host's time zone."""
    source: queries.Source | None
    opponent: str | None
    """The other player's name, in a challenge between two."""
    verdict: Verdict | None
    """How its challenge ended, if that has closed and someone else played."""


@dataclass(frozen=True)
class HistoryPage:
    games: list[ListedGame]
    page: int
    pages: int


async def history_page(services: Services, user: User, page: int) -> HistoryPage:
    """Return the page that is asked for, or the nearest that there is."""
    now = services.calendar.now()
    async with services.database.reading() as db:
        pages = pages_for(await queries.count_listed(db, user.id))
        page = max(0, min(page, pages - 1))
        found = await queries.listed(db, user.id, now, offset=page * PAGE_ROWS, limit=PAGE_ROWS)
        ids = [game.challenge_id for game, _ in found if game.challenge_id]
        opponents = await challenges.opponents(db, user.id, ids)
        verdicts = await challenges.verdicts(db, user.id, now, ids)
    listed = [
        ListedGame(
            describe(game, Preferences(), now),
            game.started_at.astimezone(services.calendar.zone),
            source,
            opponents.get(game.challenge_id or ""),
            verdicts.get(game.challenge_id or ""),
        )
        for game, source in found
    ]
    return HistoryPage(listed, page, pages)
