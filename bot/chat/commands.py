"""The slash commands. Their names and options are a promise to players and never change."""

import asyncio
from contextlib import suppress
from enum import StrEnum
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat.admission import FloodLimit
from bot.chat.desk import Desk
from bot.chat.reply import DEFER_AFTER_SECONDS
from bot.chat.screens import (
    announcing,
    challenges,
    help,
    leaderboard,
    playing,
    puzzles,
    settings,
    starting,
    stats,
)
from bot.chat.screens.suggesting import suggestions
from bot.chat.text import game_name
from bot.play import typing
from bot.play.calendar import Period
from bot.play.standings import Scope
from bot.store.errors import Unavailable
from bot.store.records import Board, Controls, Deck, Display
from solitaire.solver import Difficulty

_PUBLIC = "Let everyone in this channel watch"


def _choices(values: type[StrEnum]) -> list[Choice[str]]:
    return [Choice(name=value.value, value=value.value) for value in values]


def add_commands(tree: app_commands.CommandTree[Any], desk: Desk) -> None:
    _add_game_commands(tree, desk)
    _add_other_commands(tree, desk)


def _add_game_commands(tree: app_commands.CommandTree[Any], desk: Desk) -> None:
    keystrokes = FloodLimit(desk.house.calendar.now)

    @tree.command(description="Start or resume a ranked game")
    @app_commands.describe(public=_PUBLIC)
    async def play(interaction: Interaction, public: bool | None = None) -> None:
        await desk.serve(interaction, starting.ranked, public)

    @tree.command(description="Play today's whole game: one deal for everyone, one attempt")
    async def daily(interaction: Interaction) -> None:
        await desk.serve(interaction, starting.daily)

    @tree.command(description="Play a game that doesn't count, with hints and undo")
    @app_commands.describe(
        deal="A deal's number, the same as in PySolFC",
        difficulty="A deal that can be won. Start with gentle: easy takes an expert",
        public=_PUBLIC,
    )
    @app_commands.choices(difficulty=_choices(Difficulty))
    async def practice(
        interaction: Interaction,
        deal: str | None = None,
        difficulty: str | None = None,
        public: bool = False,
    ) -> None:
        level = Difficulty(difficulty) if difficulty else None
        await desk.serve(interaction, starting.practice, deal, level, public)

    @tree.command(description="Solve today's three-minute puzzle, or a practice one")
    @app_commands.describe(
        difficulty="A practice puzzle, with hints and undo",
        number="A practice puzzle, by its number",
    )
    @app_commands.choices(difficulty=_choices(Difficulty))
    async def puzzle(
        interaction: Interaction, difficulty: str | None = None, number: str | None = None
    ) -> None:
        level = Difficulty(difficulty) if difficulty else None
        await desk.serve(interaction, puzzles.puzzle, level, number)

    @tree.command(description="Challenge a friend, or everyone here, to the same cards")
    @app_commands.describe(
        player="Whom to challenge. Leave it out to let anyone accept",
        game="A three-minute puzzle, or a whole deal",
    )
    @app_commands.choices(game=_choices(challenges.Game))
    async def challenge(
        interaction: Interaction,
        player: discord.User | None = None,
        game: str = challenges.Game.PUZZLE.value,
    ) -> None:
        await desk.serve(interaction, challenges.challenge, player, challenges.Game(game))

    @tree.command(description="Play a line of moves in your current game")
    @app_commands.describe(moves="Such as: 3-7, w5, 7h 8h, 3 up, ddd")
    async def move(interaction: Interaction, moves: str) -> None:
        await desk.serve(interaction, playing.type_anywhere, moves)

    @move.autocomplete("moves")
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        if keystrokes.allows(interaction.user.id):
            # Suggestions can't be deferred, so late ones are dropped.
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(DEFER_AFTER_SECONDS):
                    found = await typing.typing_at(desk.house, interaction.user.id)
                if found:
                    table, dealt_up = found
                    return suggestions(table.layout, game_name(table), typed, dealt_up)
        return []

    @tree.command(description="Show your current game again")
    async def table(interaction: Interaction) -> None:
        await desk.serve(interaction, starting.current)

    @tree.command(description="End your current game, keeping its points")
    async def giveup(interaction: Interaction) -> None:
        await desk.serve(interaction, playing.ask_to_give_up_current)


def _add_other_commands(tree: app_commands.CommandTree[Any], desk: Desk) -> None:
    @tree.command(
        name="leaderboard",
        description="See who has the most points, stars or wins, or the best form",
    )
    @app_commands.describe(board="What to rank", period="Which days", scope="Whom to rank")
    @app_commands.choices(board=_choices(Board), period=_choices(Period), scope=_choices(Scope))
    async def show_leaderboard(
        interaction: Interaction,
        board: str = Board.POINTS.value,
        period: str | None = None,
        scope: str = Scope.SERVER.value,
    ) -> None:
        days = Period(period) if period else None
        await desk.serve(interaction, leaderboard.post, Board(board), days, Scope(scope))

    @tree.command(name="stats", description="See games, wins, points and streaks")
    @app_commands.describe(player="Whose, if not your own")
    async def show_stats(interaction: Interaction, player: discord.User | None = None) -> None:
        whose = player or interaction.user
        await desk.serve(interaction, stats.show, whose.id, whose.display_name)

    @tree.command(name="help", description="Learn the game in a minute")
    async def show_help(interaction: Interaction) -> None:
        await desk.serve(interaction, help.open_help)

    @tree.command(name="settings", description="See or change your settings, and your data")
    @app_commands.describe(
        autoplay="Send safe cards up by themselves",
        deck="Four colours, or classic red and black",
        display="A picture, or text for screen readers and slow links",
        controls="A button for each card, or one for each move",
    )
    @app_commands.choices(
        deck=_choices(Deck), display=_choices(Display), controls=_choices(Controls)
    )
    async def show_settings(
        interaction: Interaction,
        autoplay: bool | None = None,
        deck: str | None = None,
        display: str | None = None,
        controls: str | None = None,
    ) -> None:
        await desk.serve(
            interaction,
            settings.show,
            autoplay=autoplay,
            deck=deck and Deck(deck),
            display=display and Display(display),
            controls=controls and Controls(controls),
        )

    @tree.command(description="Post the daily in this server each day")
    @app_commands.describe(
        channel="Where to post",
        hour="When to post, 0 to 23, in the bot's time zone",
        role="A role to ping",
        off="True stops the posts, and False starts them again",
        ping="False stops pinging the role",
    )
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.default_permissions(manage_guild=True)
    async def announce(
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        hour: Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
        off: bool | None = None,
        ping: bool | None = None,
    ) -> None:
        options = announcing.Options(channel, hour, role, off, ping)
        await desk.serve(interaction, announcing.announce, options)
