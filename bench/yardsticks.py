"""Two bots with no game and no database, that `bench.tap` measures the real one against.

Each answers a tap with a picture alone, on a message that has one button.
"""

import asyncio
import itertools
import os
import sys
import zlib
from io import BytesIO

import discord

from bench.pictures import save_png, scene_after
from bench.stage import LATE
from render.png import encode_png
from render.table import compose_table
from solitaire.deals import deal
from tests.support.winning import WINNING_MOVES, WON_DEAL


def late_tables():
    for count, move in enumerate(WINNING_MOVES[LATE:-1], LATE):
        yield compose_table(scene_after(deal(WON_DEAL).after_all(WINNING_MOVES[:count]), move))


def plain():
    """Saves each table, already drawn, as a default RGB PNG."""
    yield from map(save_png, itertools.cycle([table.convert("RGB") for table in late_tables()]))


def floor():
    """Sends a finished picture, and runs bare zlib level 1 over its pixels."""
    for pixels, png in itertools.cycle([(it.tobytes(), encode_png(it)) for it in late_tables()]):
        zlib.compress(pixels, 1)
        yield png


async def serve(pictures):
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_interaction(interaction):
        file = discord.File(BytesIO(next(pictures)), "table.png")
        if interaction.message:
            await interaction.response.edit_message(attachments=[file])
        else:
            view = discord.ui.View().add_item(discord.ui.Button(label="Draw", custom_id="draw"))
            await interaction.response.send_message(file=file, view=view)

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    if "DISCORD_STANDIN_URL" not in os.environ:
        sys.exit("These bots are only for the stand-in. Run python -m bench.tap instead.")
    asyncio.run(serve({"plain": plain, "floor": floor}[sys.argv[1]]()))
