"""Starts ranked and practice games, and finds unfinished ones again."""

import secrets
from dataclasses import replace
from datetime import date
from functools import partial

from bot.busy import Busy
from bot.kinds import Closing
from bot.play import scoring
from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.reviews import sit_as_shown
from bot.play.sitting import Sitting, natural_outcome, sit_at, with_safe_cards
from bot.play.table import Table, open_deal, outcome_at
from bot.play.visitors import Visitor, enrol
from bot.store import games, players
from bot.store.engines import Connection
from bot.store.records import Game, Kind, Player
from solitaire.deals import LAST_DEAL
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.solver import Difficulty, find_deal

CANDIDATES = 400
"""How many deals a search may try: so many that none qualifying is not worth planning for."""


async def ranked(house: House, visitor: Visitor, *, public: bool | None = None) -> Table:
    """Start or resume the player's ranked game. Without a wish, it stays as public as it was."""
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        game = await games.unfinished_ranked(db, player.id)
        game = game or await begin(house, db, player, Kind.RANKED, _random_deal())
        if public is not None:
            game = replace(game, public_channel=visitor.channel_id if public else None)
        game = await reopen(house, db, game)
    return Sitting(house, player, game).table()


async def practice(
    house: House,
    visitor: Visitor,
    *,
    number: int | None = None,
    difficulty: Difficulty | None = None,
    public: bool = False,
    history: History | None = None,
) -> Table:
    """Start a game that doesn't count: a chosen deal, a fresh proven one, or any."""
    if number and difficulty:
        raise Refusal("Choose either a deal or a difficulty: a deal's number already decides both.")
    if difficulty:
        number = await _proven_deal(house, visitor, difficulty)
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        game = await begin(
            house,
            db,
            player,
            Kind.PRACTICE,
            number or _random_deal(),
            history=history,
            difficulty=difficulty,
            public_channel=visitor.channel_id if public else None,
        )
    return Sitting(house, player, game).table()


async def practise_from(
    house: House, visitor: Visitor, game_id: str, moves: int, *, revision: int | None = None
) -> Table:
    """Copy a game's deal, and its first `moves` moves, into a new practice game."""
    game = (await sit_as_shown(house, visitor, game_id, revision)).game
    number = open_deal(game, house.calendar.now())
    if number is None:
        raise Refusal("That deal is still secret, so it can't be practised yet.")
    return await practice(house, visitor, number=number, history=game.history.first(moves))


async def current(house: House, visitor: Visitor) -> Table:
    """The unfinished game last opened or played, or failing that the last finished one."""
    async with house.database.reading() as db:
        game = await games.current(db, visitor.id, house.calendar.now())
    if game is None:
        raise NoGame("You haven't played yet. You can start here.")
    return await resume(await sit_at(house, visitor, game))


async def unfinished(house: House, visitor: Visitor) -> Table | None:
    """The unfinished game last opened or played, if there is one."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        game = await games.current(db, visitor.id, now)
    if game is None or outcome_at(game, now):
        return None
    return await resume(await sit_at(house, visitor, game))


async def resume(sitting: Sitting) -> Table:
    """Show a game, and make it the only one that typed lines can go to."""
    async with sitting.house.database.writing() as db:
        await players.lock(db, sitting.player.id)
        game = await reopen(sitting.house, db, sitting.game)
    return replace(sitting, game=game).table()


async def reopen(house: House, db: Connection, game: Game) -> Game:
    """Note that a game's table is about to be sent to its player, who is locked."""
    if game.outcome is None:
        game = replace(game, touched_at=house.calendar.now())
    game = replace(game, unshown=True)
    house.deliveries.forget(game.id)
    await players.set_table(db, game.player_id, game.id)
    await games.reopen(db, game)
    return game


async def begin(
    house: House,
    db: Connection,
    player: Player,
    kind: Kind,
    number: int,
    *,
    day: date | None = None,
    history: History | None = None,
    difficulty: Difficulty | None = None,
    public_channel: int | None = None,
) -> Game:
    """Store a new game for a player who was enrolled in this transaction."""
    layout = kind.rules.opening(number).after_all(history.moves if history else ()).layout
    if history is None and player.preferences.autoplay:
        opening, layout = with_safe_cards((), layout)
        history = History((opening,))
    now, day = house.calendar.now(), day or house.calendar.today()
    game = Game(
        id=secrets.token_urlsafe(9),
        player_id=player.id,
        kind=kind,
        deal=number,
        history=history or History(),
        cards_up=layout.cards_up,
        outcome=natural_outcome(layout),
        day=day,
        started_at=now,
        touched_at=now,
        closes_at=house.calendar.closes_at(day)
        if kind.rules.closing is Closing.AFTER_ITS_DAY
        else None,
        difficulty=difficulty,
        public_channel=public_channel,
        first=not await games.count(db, player.id),
        unshown=True,
    )
    await games.add(db, game)
    await players.set_table(db, player.id, game.id)
    await scoring.credit(db, None, game)
    return game


def _random_deal() -> int:
    return secrets.randbelow(LAST_DEAL) + 1


async def _proven_deal(house: House, visitor: Visitor, difficulty: Difficulty) -> int:
    search = partial(find_deal, [_random_deal() for _ in range(CANDIDATES)], difficulty)
    number = await house.searches.run(search, player_id=visitor.id)
    if number is None:
        raise Busy("I couldn't find such a deal this time. Please try again.")
    return number
