"""How the commands speak: results on standard output, all else on standard error."""

import codecs
import io
import sys
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

FAILED = 1
BAD_INPUT = 2
"""Trying again won't help, so a service manager shouldn't."""

_IN_ASCII = dict(zip("♠♥♦♣“”’→", 'SHDC""\'>', strict=True))


def suit_any_terminal() -> None:
    """Where a terminal or a pipe has no ♥, write H."""
    codecs.register_error("in-ascii", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="in-ascii")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1


def fail(problem: object, code: int) -> NoReturn:
    typer.echo(problem, err=True)
    raise typer.Exit(code)


def progress_bars(*, shown: bool = True) -> "Progress":
    """Bars on a terminal's standard error. Results that go to a terminal too are put above them."""
    from rich.console import Console  # Here, since `run` has no use for its megabytes.
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not (shown and console.is_terminal),
    )
