"""Pages of a board, against sorting it by hand."""

import random
from datetime import date, timedelta

import pytest

from bot.features.leaderboards import queries as leaderboards_queries
from bot.features.leaderboards.queries import Ranking
from bot.store import players, scores, streaks
from bot.store.records.games import Board, Entry, Membership, Player, Streak
from bot.store.schema import members
from bot.store.scores import Credit

TODAY, SERVER, ROWS = date(2026, 3, 10), 7, 4
LONG_AGO = TODAY - timedelta(days=200)


async def fill(db):
    """Many ties, with members who are present, lapsed, gone or strangers. Returns the present."""
    chance, results, present = random.Random(3), {}, set()
    for player in range(1, 41):
        score, moves = results[player] = chance.randrange(4), chance.randrange(3)
        await players.add_or_lock(db, Player(player, "P"))
        await streaks.save(db, {player: Streak(score + 1, TODAY)})
        await scores.add(db, player, [Credit(Board.PUZZLE, "day", score, moves)])
        seen = chance.choice([TODAY, TODAY, TODAY, LONG_AGO])
        server = chance.choice([SERVER, SERVER, SERVER, SERVER + 1])
        await players.join(db, player, Membership(server, "P", seen))
        present |= {player} if (server, seen) == (SERVER, TODAY) else set()
    await db.execute(members.delete().where(members.c.player_id == min(present)))
    return results, present - {min(present)}


def ahead_of(entry, entries):
    return sum((-it.score, it.moves) < (-entry.score, entry.moves) for it in entries)


@pytest.mark.parametrize(
    "most_sorted", [0, leaderboards_queries.MOST_SORTED], ids=["large", "small"]
)
async def test_every_page_of_a_board_is_a_slice_of_it_sorted(room, monkeypatch, most_sorted):
    monkeypatch.setattr(leaderboards_queries, "MOST_SORTED", most_sorted)
    async with room.services.database.writing() as db:
        results, present = await fill(db)
        for board in (Board.PUZZLE, Board.STREAK):
            for server, listed in ((None, results), (SERVER, present)):
                entries = [Entry(it, "P", *results[it]) for it in listed]
                if board is Board.STREAK:
                    entries = [it._replace(score=it.score + 1, moves=0) for it in entries]
                entries.sort(key=lambda it: (-it.score, it.moves, it.player_id))
                ranking = Ranking(board, "day", server, TODAY)
                tally = await leaderboards_queries.tally(db, ranking)
                assert tally.entrants == len(entries)
                for offset in range(0, len(entries), ROWS):
                    page = await leaderboards_queries.page(db, ranking, tally, offset, ROWS)
                    assert page == entries[offset : offset + ROWS]
                for entry in entries:
                    assert tally.ahead_of(entry.score, entry.moves) == ahead_of(entry, entries)
