"""How the commands speak: results on standard output, all else on standard error."""

import sys
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

FAILED = 1
BAD_INPUT = 2


def fail(problem: object, code: int) -> NoReturn:
    typer.echo(problem, err=True)
    raise typer.Exit(code)


def progress_bars(*, shown: bool = True) -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not (shown and console.is_terminal),
    )
