"""Starts ranked and practice games, and finds the game that a command is meant for."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from bot.errors import NoGame
from bot.games.loading import LoadedGame, load_game, with_player
from bot.games.new_games import begin, fresh_number, start
from bot.games.playing import NO_GAME_UNDER_WAY, NOT_PLAYED, is_double_tap, make_newest
from bot.games.services import Services
from bot.games.typed_moves import dealt_up, line_of, play_typed
from bot.games.users import User, ensure_player
from bot.games.view import GameRef, GameView, describe, outcome_at
from bot.kinds import Kind
from bot.store import games, players
from bot.store.engines import Connection
from bot.store.records.games import Game, Level, Player, Preferences
from solitaire import graded
from solitaire.deals import LAST_DEAL
from solitaire.errors import Refusal
from solitaire.notation import read_line
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty
from solitaire.steps import Step

_MOST_CHOICES = 4
_ONE_AT_A_TIME = Phrase("Finish or give up this ranked game to change difficulty.")
# Translators: It is said once, above a table, so keep it short.
_ODDS = Phrase("Most random deals can't be won by ordinary play.")


class WhichGame(NamedTuple):
    """Nothing was played, because the line could be meant for any of these."""

    tables: list[GameView]


class Unseen(NamedTuple):
    """Nothing was played, because the player may not have seen the table as it now stands."""

    table: GameView


class Refused(NamedTuple):
    """Nothing of the line can be played at this table."""

    table: GameView
    reason: str


async def type_anywhere(
    services: Services, user: User, text: str, sent_at: float
) -> GameView | WhichGame | Unseen | Refused:
    """Play a line only if there is no doubt about its table. `sent_at` is by `time.monotonic`."""
    async with services.database.reading() as db:
        newest = await games.newest(db, user.id)
    if newest is None:
        raise NoGame(NO_GAME_UNDER_WAY)
    loaded, last_tables = await with_player(services, user, newest), services.last_tables
    recent = last_tables.recent(user.id, newest.id)
    sure = recent[:1] == [newest.id] and not last_tables.overtaken(user.id, sent_at)
    seen = last_tables.has_shown(user.id, GameRef(newest.id, loaded.game.revision))
    if sure and seen and not loaded.game.outcome:
        return await _play(loaded, text)
    tables = await _choices(loaded, user, recent)
    if not tables and seen:
        raise NoGame(NO_GAME_UNDER_WAY)
    if not tables:
        return replace(loaded.table(NOT_PLAYED), unplayed=text)
    read_line(text)  # A line that can't be read is refused before the question.
    only_one = not recent and len(tables) == 1
    if tables[0].ref.game_id == newest.id and (sure or only_one):
        return Unseen(replace(tables[0], unplayed=text))
    return WhichGame(tables)


async def type_in_chosen(
    services: Services, user: User, ref: GameRef, text: str
) -> GameView | Refused:
    """Play a line in the game that the player chose when asked."""
    loaded = await load_game(services, user, ref.game_id)
    await make_newest(services, user, loaded.table())
    if loaded.can_play(ref):
        return await _play(loaded, text)
    if is_double_tap(loaded, ref, lambda before: line_of(before, text).moves):
        return loaded.table()
    return replace(loaded.table(NOT_PLAYED), unplayed=text)


async def typing_at(services: Services, player_id: int) -> tuple[GameView, tuple[Step, ...]] | None:
    """The table that a line is likeliest for, and the deal's own safe cards if it is unplayed."""
    game, now = await _current(services, player_id), services.calendar.now()
    if game is None or outcome_at(game, now):
        return None
    return describe(game, Preferences(), now), dealt_up(game)


async def ranked(
    services: Services, user: User, level: Level | None = None, *, public: bool | None = None
) -> GameView:
    """Start or resume the player's ranked game. An option that is None stays as it was."""
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        wanted = replace(player.preferences, level=level or player.preferences.level)
        game = await games.unfinished_ranked(db, player.id)
        game = game or await _begin_ranked(services, db, player, wanted.level)
        if public is not None:
            game = replace(game, public_channel=user.channel_id if public else None)
            await games.change(db, game.id, public_channel=game.public_channel)
        table, notice = LoadedGame(services, player, game).table(), None
        if level and level.difficulty != game.difficulty:
            notice = _ONE_AT_A_TIME
        # A newcomer's first table has room only for the rules.
        elif not (game.difficulty or wanted.knows_odds or table.newcomer):
            notice, wanted = _ODDS, replace(wanted, knows_odds=True)
        if wanted != player.preferences:
            await players.set_preferences(db, player.id, wanted)
    return replace(table, preferences=wanted, notice=notice)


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
    """The unfinished game last used, or failing that the last finished one."""
    if (game := await _current(services, user.id)) is None:
        raise NoGame(Phrase("You haven't played yet. You can start here."))
    return (await with_player(services, user, game)).table()


async def unfinished(services: Services, user: User) -> GameView | None:
    """The unfinished game last used, if there is one."""
    game = await _current(services, user.id)
    if game is None or outcome_at(game, services.calendar.now()):
        return None
    return (await with_player(services, user, game)).table()


async def _current(services: Services, player_id: int) -> Game | None:
    async with services.database.reading() as db:
        newest = await games.newest(db, player_id)
        recent = services.last_tables.recent(player_id, newest.id if newest else None)
        found = await games.last_used(db, player_id, services.calendar.now(), recent, 1)
    return found[0] if found else None


async def _choices(newest: LoadedGame, user: User, recent: list[str]) -> list[GameView]:
    """Return the unfinished games that a line could be for, the likeliest first."""
    services, now = newest.services, newest.services.calendar.now()
    async with services.database.reading() as db:
        found = await games.last_used(db, user.id, now, recent, _MOST_CHOICES)
    likely = {it.id: it for it in found if it is found[0] or it.id in recent}
    likely.setdefault(newest.game.id, newest.game)
    return [replace(newest, game=it).table() for it in likely.values() if not outcome_at(it, now)]


async def _play(loaded: LoadedGame, text: str) -> GameView | Refused:
    try:
        return await play_typed(loaded, text)
    except Refusal as error:
        return Refused(loaded.table(), error.phrase)


async def _begin_ranked(services: Services, db: Connection, player: Player, level: Level) -> Game:
    if difficulty := level.difficulty:
        number = (await services.spares.take(db, player.id, Kind.RANKED, difficulty)).number
    else:
        number = _random_deal()
    return await begin(services, db, player, Kind.RANKED, number, difficulty=difficulty)


def _random_deal() -> int:
    return secrets.randbelow(LAST_DEAL) + 1
