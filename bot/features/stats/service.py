"""A player's record, and the list of their games."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.clock import ALL_TIME, Calendar
from bot.features.challenges import service as challenges
from bot.features.leaderboards.service import PAGE_ROWS, pages_for
from bot.features.stats import queries
from bot.games.loading import load_game
from bot.games.scoring import day_earned
from bot.games.services import Services
from bot.games.streaks import running_length, streak_of
from bot.games.users import User, load_player
from bot.games.view import open_deal, outcome_at, stars
from bot.kinds import Kind
from bot.store import games, players, scores
from bot.store.records import Board, Game, Outcome, Preferences, Source, Streak, Totals

CHART_GAMES = 50


@dataclass(frozen=True)
class Stats:
    totals: Totals
    streak: int
    best_streak: int
    recent: list[tuple[int, Kind]]
    """The cards up in the latest games that count, the oldest first."""
    reader: Preferences
    finished: int = 0
    """How many of the games in `totals` are over."""
    points: int = 0
    """As on the boards, and so are `form` and `stars`."""
    form: int = 0
    stars: int = 0
    puzzles_solved: int = 0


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


async def stats(services: Services, user: User, player_id: int) -> Stats:
    reader = await load_player(services, user)
    async with services.database.reading() as db:
        player, _ = await players.find(db, player_id)
        totals = await queries.totals(db, player_id)
        recent = await queries.recent_results(db, player_id, CHART_GAMES)
        finished = await queries.count_finished(db, player_id, services.calendar.now())
        solved = await queries.count_solved(db, player_id)
        scored = await scores.of_player(db, player_id, ALL_TIME)
    streak = player.streak if player else Streak()
    return Stats(
        totals=totals,
        streak=running_length(streak, services.calendar.today()),
        best_streak=streak.best,
        recent=recent,
        reader=reader.preferences,
        finished=finished,
        points=scored[Board.POINTS],
        form=scored[Board.FORM],
        stars=scored[Board.PUZZLE],
        puzzles_solved=solved,
    )


async def streak_after(services: Services, user: User, game_id: str) -> int:
    """The player's streak as it stood on the day of a game's result."""
    day = day_earned((await load_game(services, user, game_id)).game, services.calendar)
    async with services.database.reading() as db:
        days = await games.days_played(db, user.id)
    return running_length(streak_of([it for it in days if it <= day]), day)


async def history_page(services: Services, user: User, page: int) -> HistoryPage:
    """The page that is asked for, or the nearest that there is."""
    async with services.database.reading() as db:
        pages = pages_for(await queries.count_listed(db, user.id))
        page = max(0, min(page, pages - 1))
        found = await queries.history_page(
            db, user.id, services.calendar.now(), offset=page * PAGE_ROWS, limit=PAGE_ROWS
        )
    ids = [game.challenge_id for game, _ in found if game.challenge_id]
    opponents = await challenges.opponents(services, user.id, ids)
    listed = [
        _listed(game, source, opponents.get(game.challenge_id or ""), services.calendar)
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
