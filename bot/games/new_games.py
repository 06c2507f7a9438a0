"""Stores a new game, of any kind."""

import secrets
from collections.abc import Collection
from datetime import date, datetime
from typing import TypedDict, Unpack

from bot.clock import DAY
from bot.games import scoring
from bot.games.loading import LoadedGame, outcome_of
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameView
from bot.kinds import Closing, Kind
from bot.store import games
from bot.store.engines import Connection
from bot.store.records.games import Game, Player
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.shortcuts import with_safe_cards
from solitaire.solver import Difficulty

MOST_GAMES_A_DAY = 500
"""It is far above real play, and bounds what one player can store, and so their export."""

DEAL_CANDIDATES = 400
"""How many deals a search may try. With so many, one of them is all but sure to qualify."""

PUZZLE_CANDIDATES = 2_000
"""How many puzzles a search may try. With so many, one of them is all but sure to qualify."""


class Details(TypedDict, total=False):
    """The optional fields of a new game, which are stored as they are given."""

    difficulty: Difficulty | None
    public_channel: int | None
    par: int | None
    source_id: str | None
    plan: History | None
    late_for: date | None
    challenge_id: str | None


async def begin(
    services: Services,
    db: Connection,
    player: Player,
    kind: Kind,
    number: int,
    *,
    day: date | None = None,
    history: History | None = None,
    closes_at: datetime | None = None,
    **details: Unpack[Details],
) -> Game:
    """Store a new game for a player who was locked in this transaction."""
    rules, now, day = kind.rules, services.calendar.now(), day or services.calendar.today()
    if rules.closing is Closing.AFTER_ITS_DAY:
        closes_at = services.calendar.closes_at(day)
    elif await games.count_started(db, player.id, since=now - DAY) >= MOST_GAMES_A_DAY:
        raise Refusal(
            "You have started {limit} games in 24 hours, which is the limit. "
            "You can still play today's puzzle and game, and finish the games you have.",
            limit=MOST_GAMES_A_DAY,
        )
    layout = rules.opening(number).after_all(history.moves if history else ()).layout
    if history is None and player.preferences.autoplay:
        opening, layout = with_safe_cards((), layout)
        history = History((opening,))
    game = Game(
        id=secrets.token_urlsafe(9),
        player_id=player.id,
        kind=kind,
        deal=number,
        history=history or History(),
        cards_up=layout.cards_up,
        outcome=outcome_of(kind, layout),
        day=day,
        started_at=now,
        touched_at=now,
        closes_at=closes_at,
        first=not await games.has_played(db, player.id, _taught_alike(kind)),
        **details,
    )
    await games.add(db, game)
    await scoring.credit(db, None, game, services.calendar)
    return game


def _taught_alike(kind: Kind) -> list[Kind]:
    """Return the kinds that share this one's advice for a newcomer. Lessons have their own."""
    return [it for it in Kind if it.rules.puzzle == kind.rules.puzzle and not it.rules.lesson]


async def fresh_number(services: Services, user: User, kind: Kind, listed: Collection[int]) -> int:
    """Choose one of the listed numbers, and one that the player hasn't had while there is any."""
    async with services.database.reading() as db:
        had = await games.numbers(db, user.id, kind)
    return secrets.choice([number for number in listed if number not in had] or list(listed))


async def start(
    services: Services,
    user: User,
    kind: Kind,
    number: int,
    history: History | None = None,
    **details: Unpack[Details],
) -> GameView:
    """Start a game of a kind that a player may have any number of."""
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        game = await begin(services, db, player, kind, number, history=history, **details)
    return LoadedGame(services, player, game).table()
