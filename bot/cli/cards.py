"""The commands that need neither Discord nor a database: `show` and `solve`."""

import json
import math
import re
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import BAD_INPUT, FAILED, fail, progress_bars
from solitaire import solver
from solitaire.cards import ALL_CARDS, Card, Pile, Suit
from solitaire.deals import deal, read_deal_number
from solitaire.endings import Status, status
from solitaire.errors import InvalidDeal, InvalidMove
from solitaire.layout import Layout
from solitaire.lines import Line, play_line
from solitaire.moves import Move, write_moves
from solitaire.position import Position

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def show(
    number: Annotated[str, typer.Argument(metavar="deal", help="The deal's number.")],
    moves: Annotated[list[str] | None, typer.Argument(help="A line, such as '3-7 w5 d'.")] = None,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the picture.")] = None,
    as_json: Json = False,
    each: Annotated[bool, typer.Option("--each", help="Print every position, as JSON.")] = False,
) -> None:
    """Show the position after a line of moves. Nothing moves automatically."""
    _refuse_options(number, *moves or ())
    typed = " ".join(moves or ())
    try:
        opening = deal(chosen := read_deal_number(number))
        line = play_line(opening, typed) if typed.strip() else Line(())
    except (InvalidDeal, InvalidMove) as error:
        fail(error, BAD_INPUT)
    layouts = [it.layout for it in accumulate(line.moves, Position.after, initial=opening)]
    if png:
        _save_picture(png, layouts[-1], chosen, line.moves[-1:])
    for layout in layouts if each else layouts[-1:]:
        typer.echo(json.dumps(_as_json(layout)) if as_json or each else _as_text(layout))
    if line.stopped:
        fail(line.stopped, FAILED)


def solve(
    numbers: Annotated[list[str], typer.Argument(metavar="deal", help="The deals' numbers.")],
    seconds: Annotated[float, typer.Option(metavar="S", help="CPU seconds for each deal.")] = 10,
    fair: Annotated[bool, typer.Option("--fair", help="Play without seeing the stock.")] = False,
    as_json: Json = False,
) -> None:
    """Look for a way to win each deal."""
    _refuse_options(*numbers)
    if not 0 < seconds < math.inf:
        fail("--seconds must be a number above 0.", BAD_INPUT)
    try:
        deals = [read_deal_number(number) for number in numbers]
    except InvalidDeal as error:
        fail(error, BAD_INPUT)
    player = solver.play_fair if fair else solver.solve
    with progress_bars(shown=len(deals) > 1) as progress:
        for number in progress.track(deals, description="Solving"):
            found = player(deal(number), solver.Budget(seconds=seconds))
            print(_solution_line(number, found, as_json=as_json), flush=True)


def _refuse_options(*arguments: str) -> None:
    """The parser lets unknown options through as arguments, for the sake of negative numbers."""
    for argument in arguments:
        if re.match(r"--?[a-zA-Z]", argument):
            fail(f"No such option: {argument}. Try --help.", BAD_INPUT)


def _solution_line(number: int, found: solver.Solution, *, as_json: bool) -> str:
    if as_json:
        return json.dumps(
            {
                "deal": str(number),
                "verdict": found.verdict,
                "moves": [str(move) for move in found.moves],
                "foundation_cards": found.cards_up,
            }
        )
    summary = f"{found.cards_up}/{ALL_CARDS} up in {len(found.moves)} moves"
    return f"{number}: {found.verdict}, {summary}: {write_moves(found.moves) or '-'}"


def _as_json(layout: Layout) -> dict[str, object]:
    return {
        "columns": [_codes(column) for column in layout.columns],
        "waste": _codes(layout.waste),
        "stock": layout.stock,
        "foundation_cards": layout.cards_up,
        "points": layout.points,
        "legal": sorted(map(str, layout.legal_moves())),
        "status": status(layout),
    }


def _as_text(layout: Layout) -> str:
    """In ASCII, which every terminal and pipe can take."""
    tops = tuple(Card(rank, suit) for suit in Suit for rank in layout.reached(suit) if rank)
    piles = {"Up": tops, "Waste": layout.waste} | {
        str(number): column for number, column in enumerate(layout.columns, 1)
    }
    return "\n".join(
        [
            f"{status(layout).capitalize()}: {layout.points:,} points, "
            f"{layout.cards_up}/{ALL_CARDS} up, {layout.stock} in stock",
            *(f"{name:>5}  {' '.join(_codes(pile)) or '-'}" for name, pile in piles.items()),
            f"Legal  {write_moves(layout.legal_moves()) or '-'}",
        ]
    )


def _codes(pile: Pile) -> list[str]:
    return [card.code for card in pile]


def _save_picture(file: Path, layout: Layout, number: int, last: tuple[Move, ...]) -> None:
    import render

    ending = {Status.WON: render.Ending.WON, Status.DEAD: render.Ending.DEAD}.get(status(layout))
    picture = render.draw_table(render.Scene(layout, f"Deal {number}", last, ending=ending))
    try:
        file.write_bytes(picture)
    except OSError as error:
        fail(f"Can't write {file}: {error.strerror}.", BAD_INPUT)
