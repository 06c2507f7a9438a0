"""The `forty-thieves` command. Each of its commands imports the bot only when it runs."""

from typing import Annotated

import typer

from bot.cli import cards, console, hosting

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("forty-thieves"))
        raise typer.Exit


@app.callback()
def _begin(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Forty Thieves solitaire for Discord."""
    console.suit_any_terminal()


_UPKEEP = (hosting.check, hosting.backup, hosting.restore, hosting.transfer)
for command in (hosting.run, hosting.demo, *_UPKEEP):
    app.command()(command)
for game_command in (cards.show, cards.solve, cards.review):
    # So that -5 is refused as a deal, and not as an option.
    app.command(context_settings={"ignore_unknown_options": True})(game_command)
