"""The commands for whoever hosts the bot."""

import importlib.util
import os
import signal
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import BAD_INPUT, fail


def run(
    new: Annotated[
        bool, typer.Option("--new", help="Create a database even if this bot has run before.")
    ] = False,
) -> None:
    """Serve Discord. The first time, it asks for the bot's token."""
    # The imports take a second or two. Nothing is under way yet, so a stop can be immediate.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    from bot.cli.running import run_with_settings
    from bot.cli.serving import serve

    run_with_settings(lambda settings: serve(settings, new=new), serving=True)


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65_535, help="The page's port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    language: Annotated[str, typer.Option(help="A language's code, such as de or ja.")] = "en",
) -> None:
    """Play in the browser, in a simulated server, with no token."""
    if importlib.util.find_spec("simcord") is None:
        fail("The demo needs this program's `demo` extra installed.", BAD_INPUT)
    from bot.languages import LANGUAGES

    by_code = {code.lower(): it for code, it in LANGUAGES.items()}
    if (spoken := by_code.get(language.lower().replace("-", "_"))) is None:
        fail(f"There is no language {language!r}. Choose from {', '.join(LANGUAGES)}.", BAD_INPUT)
    from bot.cli.running import run_with_settings
    from bot.demo.serving import serve_demo

    run_with_settings(
        lambda settings: serve_demo(settings, port=port, open_browser=browser, language=spoken)
    )


def check() -> None:
    """Test the settings, the database and the token, changing nothing."""
    from bot.cli import running, upkeep

    running.run_with_settings(upkeep.check)


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the SQLite database. It is safe while the bot runs."""
    from bot.cli import running, upkeep

    running.run_with_settings(lambda settings: upkeep.backup(settings, file))


def restore(
    file: Annotated[Path | None, typer.Argument(help="The SQLite backup to go back to.")] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="The backup is there already, as after pg_restore.")
    ] = False,
) -> None:
    """Go back to a backup. Stop the bot first."""
    if in_place == (file is not None):
        fail("Give either a backup's file or, after pg_restore, --in-place.", BAD_INPUT)
    from bot.cli import running, upkeep

    running.run_with_settings(lambda settings: upkeep.restore(settings, file))


def transfer(url: Annotated[str, typer.Argument(help="An empty database's URL.")]) -> None:
    """Copy all data to an empty database, such as PostgreSQL. Stop the bot first."""
    from bot.cli import running, upkeep

    running.run_with_settings(lambda settings: upkeep.transfer(settings, url))
