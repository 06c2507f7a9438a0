"""The real bot and the real discord.py client, in a simulated server with a clock of our own."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import simcord
from pydantic import SecretStr

from bot.app import build
from bot.chat.message import Button, Message
from bot.demo.locales import use_locales
from bot.features.daily.service import note_running
from bot.kinds import Kind
from bot.settings import Settings
from bot.store import days
from bot.store.records.games import DaysGame
from solitaire.moves import write_moves
from solitaire.solver import Difficulty
from tests.support.puzzles import hard_puzzle
from tests.support.searches import sharing_searches
from tests.support.stored import position_of, stored_games
from tests.support.winning import WON_DEAL, moves_until


class Clock:
    """Stands still, but for a microsecond at each reading, so that events keep their order."""

    def __init__(self, now):
        self.now = now

    def __call__(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).astimezone(UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


def bare(text):
    """Without the marks that keep suits from becoming emoji."""
    return text.replace("\ufe0e", "")


class Screen:
    """A message as it now stands, in front of one player."""

    def __init__(self, player, message):
        self.player, self.message = player, message

    @property
    def text(self):
        embeds = [(it.title, it.description, it.footer.text) for it in self.message.embeds]
        parts = [self.message.content, *(part for embed in embeds for part in embed)]
        return bare("\n".join(filter(None, parts)))

    @property
    def picture(self):
        """What a table's picture says: its alt text, which begins with the title and the counts."""
        (attachment,) = self.message.attachments
        return attachment.description

    @property
    def board_rows(self):
        """A leaderboard's rows, without their bold type."""
        _, *lines = self.message.content.replace("*", "").split("\n\n")[0].splitlines()
        return [line for line in lines if not line.startswith("-# ")]

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def rows(self):
        rows = (row if isinstance(row, dict) else row.to_dict() for row in self.message.components)
        return [row["components"] for row in rows]

    @property
    def buttons(self):
        """Each button by label. Of twins on the pad, the later or faded one has a `'` added."""
        found = [it for row in self.rows for it in row if "label" in it]
        labels = {}
        for button in sorted(found, key=lambda it: bool(it.get("disabled"))):
            label = bare(button["label"])
            labels[button["custom_id"]] = label + "'" * (label in labels.values())
        return {labels[it["custom_id"]]: it for it in found}

    @property
    def options(self):
        """Each menu's options by label, with the menu's id."""
        menus = [it for row in self.rows for it in row if "options" in it]
        return {bare(o["label"]): (m["custom_id"], o["value"]) for m in menus for o in m["options"]}

    @property
    def controls(self):
        """The id of each option and enabled button, by label."""
        buttons = {k: it["custom_id"] for k, it in self.buttons.items() if self.enabled(k)}
        return buttons | {label: value for label, (_, value) in self.options.items()}

    @property
    def file(self):
        (attachment,) = self.message.attachments
        return self.player.room.env.backend.cdn.get(attachment.url)

    def enabled(self, label):
        return not self.buttons[label].get("disabled")

    def seen_by(self, player):
        return Screen(player, self.message)

    async def press(self, label):
        await self.player.pause()
        if label in self.buttons:
            button = self.buttons[label]["custom_id"]
            return await self.player.actor.click(self.message, custom_id=button)
        menu, value = self.options[label]
        return await self.player.actor.select(self.message, [value], custom_id=menu)

    async def tap(self, label):
        """Press a button or choose an option, and return the message that answers."""
        return self.player.answer(await self.press(label))

    async def type(self, line):
        form = await self.press("Type moves")
        return self.player.answer(await self.player.actor.submit_modal(form, {"moves": line}))

    async def give_up(self):
        return await (await self.tap("Give up")).tap("Yes, give up")


class Player:
    def __init__(self, room, actor, channel):
        self.room, self.actor, self.channel, self.id = room, actor, channel, actor.id

    def at(self, channel):
        return Player(self.room, self.actor, channel)

    def set_locale(self, locale):
        """Set the language of this player's Discord, such as `de` or `pt-BR`."""
        self.room.locales[self.id] = locale

    async def pause(self):
        self.room.clock.advance(milliseconds=200)  # As fast as the flood limit allows.

    async def slash(self, name, **options):
        await self.pause()
        where = [self.channel] if self.channel else []
        return self.answer(await self.actor.slash(*where, name, **options))

    async def move(self, line):
        return await self.slash("move", moves=line)

    async def score(self, cards):
        """Open today's daily, and play the pinned line until so many cards are up."""
        await self.slash("settings", autoplay=False)
        await self.slash("daily")
        return await self.move(write_moves(moves_until(cards)))

    async def suggestions(self, typed):
        choices = await self.actor.autocomplete(self.channel, "move", "moves", typed)
        return {choice["value"]: bare(choice["name"]) for choice in choices}

    async def tap_id(self, custom_id):
        """Tap a button with any id at all, as one posted by an earlier release might have."""
        channel = self.room.app.client.get_channel(self.channel.id)
        posted = await channel.send(**Message("Old", [[Button("Old", custom_id)]]).to_send())
        return await Screen(self, posted).tap("Old")

    def answer(self, result):
        return Screen(self, result.followups[-1] if result.followups else result.response)

    async def games(self):
        """What is stored of this player's games: the unfinished first, then the newest."""
        async with self.room.services.database.reading() as db:
            return await stored_games(db, self.id, self.room.clock())

    async def position(self):
        game, *_ = await self.games()
        return position_of(game)


class Room:
    def __init__(self, app, env, clock):
        self.app, self.services, self.env, self.clock = app, app.services, env, clock
        self.server, self.channel = self.add_server()
        self.locales = {}
        use_locales(env, self.locales)

    async def set_locale(self, locale):
        """Set the language that Discord gives for the server."""
        self.locales[self.server.id] = locale
        self.env.backend.edit_guild(self.server.id, {"preferred_locale": locale})
        await self.env.settle()

    def add_server(self):
        server = self.env.create_guild()
        return server, server.create_text_channel("cards")

    def player(self, name, **membership):
        user = self.env.create_user(f"user{len(self.server.member_ids())}", global_name=name)
        return Player(self, self.server.add_member(user, **membership), self.channel)

    async def set_daily(self, number=WON_DEAL):
        """Store today's deal and that the bot has served today, as its chores would have."""
        await note_running(self.services, serving=True)
        async with self.services.database.writing() as db:
            await days.settle_game(
                db, Kind.DAILY, self.services.calendar.today(), DaysGame(number, Difficulty.EASY)
            )

    async def set_puzzle(self):
        async with self.services.database.writing() as db:
            await days.settle_game(
                db, Kind.PUZZLE, self.services.calendar.today(), hard_puzzle().chosen
            )

    async def new_day(self, moment, number=WON_DEAL):
        self.clock.set(moment)
        await self.set_daily(number)

    def sent(self):
        """Everything that the bot has sent to Discord, as one text."""
        return json.dumps([[it.path, it.json] for it in self.env.http_requests], ensure_ascii=False)

    async def run_jobs(self):
        """Let the scheduler do all that is due, and all that this makes due."""
        while await self.app.start_jobs():
            await self.app.scheduler.finish(seconds=None)
        await self.env.settle()


def settings_for(database_url, timezone="UTC", daily_seed=None):
    """Settings that owe nothing to the environment or to a `.env` file."""
    return Settings.model_construct(
        database_url=SecretStr(database_url),
        timezone=ZoneInfo(timezone),
        daily_seed=daily_seed and SecretStr(daily_seed),
        shard_count=1,
    )


@asynccontextmanager
async def open_room(database_url, now="2026-03-10T12:00Z", **settings):
    clock = Clock(datetime.fromisoformat(now))
    with sharing_searches():
        async with build(settings_for(database_url, **settings), clock) as app:
            # Not simcord.run, which must be left in the task that entered it. A fixture's is not.
            env = simcord.Env(app.client, settle_timeout=120)
            # Translating every command for every locale would be a third of a short test.
            with patch.object(app.client.tree, "set_translator"):
                await env.start()
            try:
                yield Room(app, env, clock)
            finally:
                await env.shutdown()
            env.raise_errors()
