"""The list of a player's games."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.play.calendar import Calendar
from bot.play.house import House
from bot.play.standings import PAGE_ROWS, pages_for
from bot.play.table import open_deal, outcome_at, stars
from bot.play.visitors import Visitor
from bot.store import challenges, history
from bot.store.history import Source
from bot.store.records import Game, Kind, Outcome


@dataclass(frozen=True)
class ListedGame:
    """Like a table, it holds no secret number."""

    id: str
    kind: Kind
    day: date
    started_at: datetime
    """In the host's time zone."""
    number: int | None
    """Of its deal or puzzle. None while that is secret."""
    source: Source | None
    outcome: Outcome | None
    acted: bool
    cards_up: int
    moves_made: int
    tries: int
    stars: int
    opponent: str | None
    """In a challenge between two."""


@dataclass(frozen=True)
class HistoryPage:
    games: list[ListedGame]
    page: int
    pages: int


async def history_page(house: House, visitor: Visitor, page: int) -> HistoryPage:
    """The page that is asked for, or the nearest that there is."""
    async with house.database.reading() as db:
        pages = pages_for(await history.count(db, visitor.id))
        page = max(0, min(page, pages - 1))
        found = await history.page(
            db, visitor.id, house.calendar.now(), offset=page * PAGE_ROWS, limit=PAGE_ROWS
        )
        ids = [game.challenge_id for game, _ in found if game.challenge_id]
        opponents = await challenges.opponents(db, visitor.id, ids)
    listed = [
        _listed(game, source, opponents.get(game.challenge_id or ""), house.calendar)
        for game, source in found
    ]
    return HistoryPage(listed, page, pages)


def _listed(
    game: Game, source: Source | None, opponent: str | None, calendar: Calendar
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
        opponent=opponent,
    )
