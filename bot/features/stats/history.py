"""The list of a player's games."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.clock import Calendar
from bot.features.challenges import queries as challenges
from bot.features.leaderboards.service import PAGE_ROWS, pages_for
from bot.features.stats import queries
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import open_deal, outcome_at, stars
from bot.kinds import Kind
from bot.store.records.challenges import Verdict
from bot.store.records.games import Game, Outcome, Source


@dataclass(frozen=True)
class ListedGame:
    """One row of History. Like a table, it holds no secret number."""

    id: str
    kind: Kind
    day: date
    started_at: datetime
    """It is in the host's time zone."""
    number: int | None
    """The number of its deal or puzzle, which is None while that is secret."""
    source: Source | None
    outcome: Outcome | None
    acted: bool
    cards_up: int
    moves_made: int
    tries: int
    stars: int
    opponent: str | None
    """The other player's name, in a challenge between two."""
    verdict: Verdict | None
    """How its challenge ended, if that has closed and someone else played."""
    late_for: date | None


@dataclass(frozen=True)
class HistoryPage:
    games: list[ListedGame]
    page: int
    pages: int


async def history_page(services: Services, user: User, page: int) -> HistoryPage:
    """Return the page that is asked for, or the nearest that there is."""
    async with services.database.reading() as db:
        pages = pages_for(await queries.count_listed(db, user.id))
        page = max(0, min(page, pages - 1))
        found = await queries.history_page(
            db, user.id, services.calendar.now(), offset=page * PAGE_ROWS, limit=PAGE_ROWS
        )
        ids = [game.challenge_id for game, _ in found if game.challenge_id]
        opponents = await challenges.opponents(db, user.id, ids)
        verdicts = await challenges.verdicts(db, user.id, services.calendar.now(), ids)
    listed = [
        _listed(game, source, opponents, verdicts, services.calendar) for game, source in found
    ]
    return HistoryPage(listed, page, pages)


def _listed(
    game: Game,
    source: Source | None,
    opponents: dict[str, str],
    verdicts: dict[str, Verdict],
    calendar: Calendar,
) -> ListedGame:
    now = calendar.now()
    return ListedGame(
        id=game.id,
        kind=game.kind,
        day=game.day,
        started_at=game.started_at.astimezone(calendar.zone),
        number=open_deal(game, now),
        source=source,
        outcome=outcome_at(game, now),
        acted=game.history.acted,
        cards_up=game.cards_up,
        moves_made=len(game.history.moves),
        tries=game.tries,
        stars=stars(game),
        opponent=opponents.get(game.challenge_id or ""),
        verdict=verdicts.get(game.challenge_id or ""),
        late_for=game.late_for,
    )
