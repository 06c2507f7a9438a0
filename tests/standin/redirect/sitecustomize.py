"""Aims discord.py at the stand-in, before any of the bot's own code runs.

Python runs this file when its folder is on PYTHONPATH, unless started with -I, -E or -S.
"""

import os
import sys


def _redirect(base):
    import yarl
    from discord.asset import Asset
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    url = yarl.URL(base)
    if url.scheme != "http" or url.host != "127.0.0.1":
        raise ValueError(f"expected http://127.0.0.1:PORT, got {base!r}")
    Route.BASE = f"{base}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    Asset.BASE = f"{base}/cdn"


# The bot's workers never import discord.py, and doing it for them would distort their cost.
if not any(word.startswith("from multiprocessing.") for word in sys.orig_argv):
    try:
        _redirect(os.environ["DISCORD_STANDIN_URL"])
    except Exception as error:
        # Python would print the error and carry on, leaving the bot aimed at Discord.
        print(f"The redirect to the stand-in failed: {error!r}", file=sys.stderr, flush=True)
        os._exit(70)
