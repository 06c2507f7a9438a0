"""Starts ranked and practice games, and finds a player's current one."""

from dataclasses import replace

from bot.errors import NoGame
from bot.features.play.lines import dealt_up
from bot.games.loading import LoadedGame, with_player
from bot.games.new_games import begin, fresh_number, start
from bot.games.playing import NO_GAME_UNDER_WAY
from bot.games.secrets import random_number
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameView, describe, outcome_at
from bot.kinds import Kind
from bot.store import games, players
from bot.store.engines import Connection
from bot.store.records.games import Game, Level, Player, Preferences
from solitaire import graded
from solitaire.errors import Refusal
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty
from solitaire.steps import PlayStep

_ONE_AT_A_TIME = Phrase("Finish or give up this ranked game to change difficulty.")
# Translators: It is said once, above a table, so keep it short.
_ODDS = Phrase("Most random deals can't be won by ordinary play.")


async def typing_at(
    services: Services, player_id: int
) -> tuple[GameView, tuple[PlayStep, ...]] | None:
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
            await players.change(db, player.id, **vars(wanted))
    return replace(table, preferences=wanted, notice=notice)


async def practice(
    services: Services,
    user: User,
    number: int | None = None,
    difficulty: Difficulty | None = None,
    *,
    public: bool = False,
) -> GameView:
    """Start a game that doesn't count: a chosen deal, a graded one, or any."""
    if number and difficulty:
        raise Refusal("Choose either a deal or a difficulty: a deal's number already decides both.")
    if difficulty:
        number = await fresh_number(services, user, Kind.PRACTICE, graded.deals(difficulty))
    return await start(
        services,
        user,
        Kind.PRACTICE,
        number or random_number(),
        difficulty=difficulty,
        public_channel=user.channel_id if public else None,
    )


async def current(services: Services, user: User) -> GameView:
    """The unfinished game last used, or failing that the last finished one."""
    if (game := await _current(services, user.id)) is None:
        raise NoGame("You haven't played yet. You can start here.")
    return (await with_player(services, user, game)).table()


async def unfinished(services: Services, user: User) -> GameView:
    """Return the unfinished game last used."""
    game = await _current(services, user.id)
    if game is None or outcome_at(game, services.calendar.now()):
        raise NoGame(NO_GAME_UNDER_WAY)
    return (await with_player(services, user, game)).table()


async def _current(services: Services, player_id: int) -> Game | None:
    async with services.database.reading() as db:
        newest = await games.newest(db, player_id)
        recent = services.last_tables.recent(player_id, newest.id if newest else None)
        found = await games.last_used(db, player_id, services.calendar.now(), recent, 1)
    return found[0] if found else None


async def _begin_ranked(services: Services, db: Connection, player: Player, level: Level) -> Game:
    if difficulty := level.difficulty:
        number = (await services.spares.take(db, player.id, Kind.RANKED, difficulty)).number
    else:
        number = random_number()
    return await begin(services, db, player, Kind.RANKED, number, difficulty=difficulty)
