"""The `forty-thieves` command.

Each command imports the bot only when it runs, so that `show` starts quickly, and so that the
search workers, which import this module again, stay small.
"""

import typer

from bot.cli import cards, hosting

app = typer.Typer(
    help="Forty Thieves solitaire for Discord.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    hosting.run,
    hosting.demo,
    cards.show,
    cards.solve,
    hosting.check,
    hosting.backup,
    hosting.transfer,
):
    app.command()(command)
