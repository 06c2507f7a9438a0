"""Has posts edited when what they show changes. Each function runs in that change's transaction."""

from datetime import date, datetime

from bot.clock import DAY
from bot.features.daily_post import queries
from bot.games.services import Services
from bot.kinds import Scoring
from bot.store import jobs, servers
from bot.store.engines import Connection
from bot.store.records.games import Game
from bot.store.records.jobs import Job


async def outdate_played(db: Connection, before: Game, game: Game, now: datetime) -> Game:
    """Outdate a day's posts in a player's servers, if a move has changed their standing."""
    if _standing(before) != _standing(game):
        await jobs.mark(db, await queries.edits_naming(db, game.player_id, game.day), now)
    return game


async def outdate_latest(services: Services, db: Connection, server_id: int) -> None:
    """Outdate the post that people now see, as for a newcomer, a new name or a new language."""
    recent = await queries.edits_in(db, server_id, since=services.calendar.today() - DAY)
    await jobs.mark(db, sorted(recent)[-1:], services.calendar.now())


async def outdate_all(services: Services, db: Connection, server_id: int) -> None:
    await jobs.mark(db, await queries.edits_in(db, server_id), services.calendar.now())


async def forget_player(services: Services, db: Connection, player_id: int) -> None:
    """Before a player is deleted, have their posts rewritten and their crowns passed on."""
    await jobs.mark(db, await queries.edits_naming(db, player_id), services.calendar.now())
    await servers.reconsider_roles_of(db, player_id)


async def forget_before(services: Services, db: Connection, day: date) -> None:
    """Forget the posts before a day, and outdate those that may name someone not seen since."""
    await queries.delete_posts(db, before=day)
    await jobs.mark(db, await queries.edits_naming_absent(db, day), services.calendar.now())


def day_of(job: Job) -> date:
    """Return the day of the post that a job edits."""
    return date.fromisoformat(job.key.split()[1])


def _standing(game: Game) -> object:
    """Return what a post can show of a game."""
    scoring = game.kind.rules.scoring
    if Scoring.DAILY in scoring:
        return game.history.acted, game.cards_up, game.outcome
    return (game.history.acted, game.outcome) if Scoring.STARS in scoring else None
