"""A large SQLite database of made-up players, for measuring what grows with it.

Each game is the start of one real winning line, with an action for each move. Half of the players
have tried today's daily, and half have solved today's puzzle. Each is in one small server, and some
are in the two large ones too. The puzzles' moves are as long as real ones, but can't be replayed.
"""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime, time
from itertools import accumulate, product

from bot.clock import ALL_TIME, DAY, GRACE, day_span, spans_holding
from bot.games.users import MEMBERSHIP
from bot.store.database import Database
from bot.store.upgrade import upgrade
from solitaire.history import History
from solitaire.layout import POINTS_PER_CARD
from solitaire.moves import FOUNDATION
from tests.support.winning import WINNING_MOVES, WON_DEAL

GAMES_EACH = 10
PLAYERS_A_SERVER = 10
FIRST_PLAYER = 2 * 10**17
FIRST_SERVER = 3 * 10**17
LARGE_SERVERS = {FIRST_SERVER: 10, FIRST_SERVER + 1: 2}
"""Each has one in so many of all the players."""
SMALL_SERVER = FIRST_SERVER + len(LARGE_SERVERS)

_OF_A_DAY = ("daily", "puzzle")
_EARLIER = (*_OF_A_DAY, "ranked", "ranked")
_PUZZLE_MOVES = (15, 60)
_HISTORIES = [
    str(History(((), *((move,) for move in WINNING_MOVES[:count]))))
    for count in range(len(WINNING_MOVES) + 1)
]
_CARDS_UP = list(accumulate((move.target == FOUNDATION for move in WINNING_MOVES), initial=0))


async def populate(file, players, now, servers=None):
    """Write the database. Returns its size in bytes before the servers' posts are added."""
    database = Database(f"sqlite:///{file}")
    await upgrade(database)
    await database.aclose()
    chance, servers = random.Random(players), servers or players // PLAYERS_A_SERVER
    # Rows go in as text and numbers: through the store, this would take an hour.
    with closing(sqlite3.connect(file)) as db:
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000"
        )
        for player in range(FIRST_PLAYER, FIRST_PLAYER + players):
            _add_player(db, chance, player, servers, now)
        db.commit()
        size = file.stat().st_size
        _add_posts(db, servers, now)
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")  # Without it, the bot takes the file for a backup.
    return size


def _add_player(db, chance, player, servers, now):
    today, name = now.date(), f"Player {player % 10**6}"
    games = [it for it in product((today, today - DAY), _OF_A_DAY) if chance.random() < 0.5]
    earlier = chance.sample(range(2, 365), GAMES_EACH - len(games))
    games += [(today - DAY * days, chance.choice(_EARLIER)) for days in earlier]
    streak = chance.randint(1, 30)
    row = {"id": player, "name": name, "autoplay": 1, "deck": "four-colour", "display": "picture"}
    row |= {"named": 1, "streak": streak, "best_streak": streak}
    _insert(db, "players", [row | {"streak_day": str(max(day for day, _ in games))}])
    homes = [server for server, one_in in LARGE_SERVERS.items() if player % one_in == 0]
    homes.append(chance.randrange(SMALL_SERVER, FIRST_SERVER + servers))
    row = {"player_id": player, "name": name, "seen": str(today)}
    _insert(db, "members", [row | {"server_id": server} for server in homes])
    add_games(db, chance, player, games, now)


def add_games(db, chance, player, games, now):
    """Give a stored player a game for each day and kind in `games`, and the scores of those."""
    played = [_game(chance, player, now, day, kind) for day, kind in games]
    _insert(db, "games", played)
    _insert(db, "scores", _scores(player, played))


def _moves_made(chance, kind):
    if kind == "puzzle":
        return chance.randint(*_PUZZLE_MOVES)
    won = chance.random() < 0.1
    return len(WINNING_MOVES) if won else chance.randrange(1, len(WINNING_MOVES))


def _game(chance, player, now, day, kind):
    moves = _moves_made(chance, kind)
    midnight = datetime.combine(day, time(), UTC)
    touched = _moment(midnight + min(DAY, now - midnight) * chance.random())
    return {
        "id": chance.randbytes(6).hex(),
        "player_id": player,
        "kind": kind,
        "deal": str(WON_DEAL),
        "cards_up": _CARDS_UP[moves],
        "day": str(day),
        "started_at": touched,
        "touched_at": touched,
        "revision": moves,
        "outcome": "won" if kind == "puzzle" or moves == len(WINNING_MOVES) else "gave-up",
        "closes_at": _moment(midnight + DAY + GRACE) if kind in _OF_A_DAY else None,
        "tries": chance.randint(1, 3) if kind == "puzzle" else 0,
        "first": 0,
        "undone": 0,
        "history": _HISTORIES[moves],
    }


def _scores(player, played):
    sums, ties = Counter(), {}
    for game in played:
        kind, day = game["kind"], date.fromisoformat(game["day"])
        for (board, score), span in product(_earned(game).items(), spans_holding(day)):
            sums[board, span] += score
        if kind == "ranked":
            sums["form", ALL_TIME] += game["cards_up"] * POINTS_PER_CARD
        else:
            ties[kind, day_span(day)] = game["revision"]
    return [
        {"player_id": player, "board": board, "span": span, "score": score}
        | {"moves": ties.get((board, span), 0)}
        for (board, span), score in sums.items()
    ]


def _earned(game):
    if game["kind"] == "puzzle":
        return {"puzzle": 4 - game["tries"]}
    boards = ("points", "daily") if game["kind"] == "daily" else ("points",)
    wins = {"wins": 1} if game["outcome"] == "won" else {}
    return dict.fromkeys(boards, game["cards_up"] * POINTS_PER_CARD) | wins


def _add_posts(db, servers, now):
    """Every server announces, and has all the posts that are kept."""
    everywhere = range(FIRST_SERVER, FIRST_SERVER + servers)
    wishes = [{"server_id": it, "channel_id": it, "hour": 0, "failures": 0} for it in everywhere]
    _insert(db, "announcements", wishes)
    post = {"first_tried_at": _moment(now), "digest": "0" * 16}
    for days in range(MEMBERSHIP.days, -1, -1):
        post["day"] = str(now.date() - DAY * days)
        places = ({"server_id": it, "channel_id": it, "message_id": it} for it in everywhere)
        _insert(db, "posts", [post | place for place in places])


def _moment(when):
    return f"{when:%Y-%m-%d %H:%M:%S.%f}"


def _insert(db, table, rows):
    names = list(rows[0])
    marks = ", ".join(f":{name}" for name in names)
    db.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", rows)
