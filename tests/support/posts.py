"""Setting up a server's daily post, and finding the posts."""

import re
from dataclasses import replace
from datetime import date

import discord

from bot.games import new_games, scoring
from bot.games.users import User, ensure_player
from bot.kinds import Kind
from bot.store import games, jobs
from bot.store.records.games import Outcome
from solitaire.history import History
from solitaire.moves import DRAW, read_moves
from tests.support.puzzles import hard_puzzle
from tests.support.room import Player, Screen
from tests.support.winning import WON_DEAL


def manager(room, server=None, channel=None):
    server, channel = server or room.server, channel or room.channel
    role = server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return Player(room, server.add_member(room.env.create_user("mod"), roles=[role]), channel)


async def played(player, *days, cards=0, tries=0, hinted=False):
    """Store a day's game with so many cards up, or its puzzle solved at that try, for each day.

    With no days, they are the first five of March, which are enough to be its champion.
    """
    room, services = player.room, player.room.services
    name = player.actor.user.global_name
    user = User(player.id, name, server_id=player.actor.guild.id)
    if tries:
        kind, number = Kind.PUZZLE, hard_puzzle().chosen.number
        history = History().then(read_moves(hard_puzzle().solution))
        end = {"history": history, "outcome": Outcome.WON, "tries": tries, "hinted": hinted}
    else:
        kind, number = Kind.DAILY, WON_DEAL
        end = {"history": History().then([DRAW]), "outcome": Outcome.GAVE_UP, "cards_up": cards}
    async with services.database.writing() as db:
        stored = await ensure_player(services, db, user)
        for day in days or march(5):
            new = await new_games.begin(
                services, db, stored, kind, number, day=day, history=History()
            )
            game = replace(new, revision=1, touched_at=room.clock(), **end)
            await games.advance(db, game)
            await scoring.credit(db, new, game, services.calendar)


def march(days):
    return [date(2026, 3, day) for day in range(1, days + 1)]


def words_beside_rows(text):
    text = re.sub(r"(?<=Last week:\*\*).*", "", text)
    lines = [
        it for it in text.splitlines() if not re.match("(> )?[🥇🥈🥉`]|👑.* champions? of ", it)
    ]
    return sum(bool(re.search(r"\w", word)) for word in " ".join(lines).split())


def posts(player):
    history = player.channel.history()
    return [Screen(player, it) for it in history if "**The Forty Thieves" in it.content]


def edits(room):
    """The bot's requests to edit a post, refused or not."""
    return [it for it in room.env.http_requests if it.method == "PATCH" and "/channels/" in it.path]


async def announce(room):
    """Let the scheduler catch up, and spare it the search for the day's puzzle."""
    await room.set_puzzle()
    await room.run_jobs()


async def after(room, **span):
    room.clock.advance(**span)
    await announce(room)


def intercept(room, monkeypatch, method, channel, trouble):
    """Await `trouble` ahead of such requests, for what SimCord can't do. Lists their times."""
    http, times = room.app.client.http, []
    request = http.request

    async def troubled(route, **options):
        if (route.method, route.channel_id) == (method, channel.id):
            times.append(room.clock.now)
            await trouble()
        return await request(route, **options)

    monkeypatch.setattr(http, "request", troubled)
    return times


async def due_jobs(services, work):
    """The keys of the jobs of one kind that the scheduler would begin now."""
    async with services.database.reading() as db:
        found = await jobs.due(db, work, services.calendar.now(), 1, [0], [], 100)
    return sorted(job.key for job in found)
