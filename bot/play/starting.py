"""Starts ranked and practice games, and finds unfinished ones again."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Unpack

from bot.busy import Busy
from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.new_games import Details, begin
from bot.play.reviews import sit_as_shown
from bot.play.sitting import Sitting, sit_at
from bot.play.table import Table, open_deal, outcome_at
from bot.play.visitors import Visitor, enrol
from bot.store import games
from bot.store.records import Kind
from solitaire.deals import LAST_DEAL
from solitaire.errors import Refusal
from solitaire.gentle import GENTLE_DEALS
from solitaire.history import History
from solitaire.solver import Difficulty, find_deal

__all__ = [
    "CANDIDATES",
    "begin",
    "current",
    "practice",
    "practise_from",
    "ranked",
    "start",
    "unfinished",
]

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
            await games.change(db, game.id, public_channel=game.public_channel)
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
    return await start(
        house,
        visitor,
        Kind.PRACTICE,
        number or _random_deal(),
        history=history,
        difficulty=difficulty,
        public_channel=visitor.channel_id if public else None,
    )


async def start(
    house: House, visitor: Visitor, kind: Kind, number: int, **details: Unpack[Details]
) -> Table:
    """Start a game of a kind that a player may have any number of."""
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        game = await begin(house, db, player, kind, number, **details)
    return Sitting(house, player, game).table()


async def practise_from(
    house: House, visitor: Visitor, game_id: str, moves: int, *, revision: int | None = None
) -> Table:
    """Copy a game's deal, and its first `moves` moves, into a new practice game."""
    game = (await sit_as_shown(house, visitor, game_id, revision)).game
    number = open_deal(game, house.calendar.now())
    if number is None:
        raise Refusal("That deal is still secret, so it can't be practised yet.")
    return await start(
        house,
        visitor,
        game.kind.rules.practice,
        number,
        history=game.history.first(moves),
        par=game.par,
        source_id=game.id,
    )


async def current(house: House, visitor: Visitor) -> Table:
    """The unfinished game last opened or played, or failing that the last finished one."""
    async with house.database.reading() as db:
        game = await games.current(db, visitor.id, house.calendar.now())
    if game is None:
        raise NoGame("You haven't played yet. You can start here.")
    return (await sit_at(house, visitor, game)).table()


async def unfinished(house: House, visitor: Visitor) -> Table | None:
    """The unfinished game last opened or played, if there is one."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        game = await games.current(db, visitor.id, now)
    if game is None or outcome_at(game, now):
        return None
    return (await sit_at(house, visitor, game)).table()


def _random_deal() -> int:
    return secrets.randbelow(LAST_DEAL) + 1


async def _proven_deal(house: House, visitor: Visitor, difficulty: Difficulty) -> int:
    if difficulty is Difficulty.GENTLE:
        return secrets.choice(GENTLE_DEALS)  # Finding one would keep a newcomer waiting.
    search = partial(find_deal, [_random_deal() for _ in range(CANDIDATES)], difficulty)
    number = await house.searches.run(search, player_id=visitor.id)
    if number is None:
        raise Busy("I couldn't find such a deal this time. Please try again.")
    return number
