"""Starts ranked and practice games, and finds the game that a command is meant for."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from bot.errors import NoGame
from bot.games.loading import LoadedGame, load_game, with_player
from bot.games.new_games import begin, fresh_number, start
from bot.games.playing import NO_GAME_UNDER_WAY, NOT_PLAYED, is_double_tap
from bot.games.services import Services
from bot.games.typed_moves import dealt_up, line_of, play_typed
from bot.games.users import User, ensure_player
from bot.games.view import GameRef, GameView, describe, outcome_at
from bot.kinds import Kind
from bot.store import games
from bot.store.records.games import Preferences
from solitaire import graded
from solitaire.deals import LAST_DEAL
from solitaire.errors import Refusal
from solitaire.notation import read_line
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty
from solitaire.steps import Step

_MOST_CHOICES = 5
_UNSHOWN = Phrase("Your last table may not have reached you, so nothing was played. Here it is.")


class WhichGame(NamedTuple):
    """Nothing was played, because the line could be meant for any of these."""

    tables: list[GameView]


class Refused(NamedTuple):
    """Nothing of the line can be played at this table."""

    table: GameView
    reason: str


async def type_anywhere(
    services: Services, user: User, text: str
) -> GameView | WhichGame | Refused:
    """Play a line in the game of the newest table, unless the player could mean another."""
    async with services.database.reading() as db:
        newest = await games.newest(db, user.id)
        meant = await games.meant(db, user.id, services.calendar.now(), _MOST_CHOICES)
    if newest and [it.id for it in meant] == [newest.id]:
        return await _play_unseen(await with_player(services, user, newest), text)
    tables = [(await with_player(services, user, it)).table() for it in meant]
    if not tables and (other := await unfinished(services, user)):
        tables = [other]
    if tables:
        read_line(text)  # A line that can't be read is refused before the question.
        return WhichGame(tables)
    if newest and (newest.outcome is None or await services.deliveries.is_unshown(newest)):
        # The player hasn't seen that it is over.
        return replace((await with_player(services, user, newest)).table(NOT_PLAYED), unplayed=text)
    raise NoGame(NO_GAME_UNDER_WAY)


async def type_in_chosen(
    services: Services, user: User, ref: GameRef, text: str
) -> GameView | Refused:
    """Play a line in the game that the player chose when asked."""
    loaded = await load_game(services, user, ref.game_id)
    await services.deliveries.set_newest(user.id, loaded.table())
    if loaded.can_play(ref):
        return await _play_unseen(loaded, text)
    if is_double_tap(loaded, ref, lambda before: line_of(before, text).moves):
        return loaded.table()
    return replace(loaded.table(NOT_PLAYED), unplayed=text)


async def typing_at(services: Services, player_id: int) -> tuple[GameView, tuple[Step, ...]] | None:
    """The table that a line is likeliest for, and the deal's own safe cards if it is unplayed."""
    now = services.calendar.now()
    async with services.database.reading() as db:
        meant = await games.meant(db, player_id, now, 1)
    return (describe(meant[0], Preferences(), now), dealt_up(meant[0])) if meant else None


async def ranked(services: Services, user: User, *, public: bool | None = None) -> GameView:
    """Start or resume the player's ranked game. If `public` is None, that stays as it was."""
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        game = await games.unfinished_ranked(db, player.id)
        game = game or await begin(services, db, player, Kind.RANKED, _random_deal())
        if public is not None:
            game = replace(game, public_channel=user.channel_id if public else None)
            await games.change(db, game.id, public_channel=game.public_channel)
    return LoadedGame(services, player, game).table()


async def practice(
    services: Services,
    user: User,
    *,
    number: int | None = None,
    difficulty: Difficulty | None = None,
    public: bool = False,
) -> GameView:
    """Start a game that doesn't count: a chosen deal, a graded one, or any."""
    if number and difficulty:
        raise Refusal(
            Phrase("Choose either a deal or a difficulty: a deal's number already decides both.")
        )
    if difficulty:
        number = await fresh_number(services, user, Kind.PRACTICE, graded.deals(difficulty))
    return await start(
        services,
        user,
        Kind.PRACTICE,
        number or _random_deal(),
        difficulty=difficulty,
        public_channel=user.channel_id if public else None,
    )


async def current(services: Services, user: User) -> GameView:
    """The unfinished game last opened or played, or failing that the last finished one."""
    async with services.database.reading() as db:
        game = await games.current(db, user.id, services.calendar.now())
    if game is None:
        raise NoGame(Phrase("You haven't played yet. You can start here."))
    return (await with_player(services, user, game)).table()


async def unfinished(services: Services, user: User) -> GameView | None:
    """The unfinished game last opened or played, if there is one."""
    now = services.calendar.now()
    async with services.database.reading() as db:
        game = await games.current(db, user.id, now)
    if game is None or outcome_at(game, now):
        return None
    return (await with_player(services, user, game)).table()


async def _play_unseen(loaded: LoadedGame, text: str) -> GameView | Refused:
    """Play a line that wasn't typed at the table itself, so the player may not have seen that."""
    if await loaded.services.deliveries.is_unshown(loaded.game):
        return replace(loaded.table(_UNSHOWN), unplayed=text)
    try:
        return await play_typed(loaded, text)
    except Refusal as error:
        return Refused(loaded.table(), error.phrase)


def _random_deal() -> int:
    return secrets.randbelow(LAST_DEAL) + 1
