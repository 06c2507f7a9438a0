"""Visits every kind of leaderboard."""

from bot.games.users import User, ensure_player
from bot.store import players, scores
from bot.store.records.games import Board
from bot.store.scores import HINTED, Credit
from tests.support.posts import played
from tests.support.servers import choose


async def add_crowd(room, day):
    """Put more than a page of players, all called Di, on both boards of a day."""
    async with room.services.database.writing() as db:
        for number in range(1, 13):
            await ensure_player(room.services, db, User(number, "Di", server_id=room.server.id))
            solved = Credit(Board.PUZZLE, str(day), 1, number + HINTED * (number > 2))
            await scores.add(db, number, [solved, Credit(Board.DAILY, str(day), 1_000, number)])


async def walk(room):
    ann, bob, today = room.player("Ann"), room.player("Bob"), room.services.calendar.today()
    await ann.slash("leaderboard")
    await played(ann, today, cards=104)
    await played(ann, today, tries=1)
    await add_crowd(room, today)
    for board in Board:
        await ann.slash("leaderboard", board=board.value)
    public = await bob.slash("leaderboard", board="daily")
    await choose(public.seen_by(ann), "board-view:puzzle:today:server:0:False")
    async with room.services.database.writing() as db:
        await players.change(db, ann.id, named=False)
    await ann.slash("leaderboard", board="daily", scope="global")
    await bob.slash("leaderboard", board="daily", scope="global")
