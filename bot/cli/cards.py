"""The commands that need neither Discord nor a database: `show`, `solve` and `review`."""

import json
import math
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import BAD_INPUT, FAILED, fail, progress_bars
from bot.cli.positions import Json, Number, Opening, Puzzle, print_layout, read_game, read_opening
from bot.cli.reports import review_as_json, review_as_text
from solitaire import solver
from solitaire.cards import ALL_CARDS
from solitaire.endings import Status, status
from solitaire.moves import Move, write_moves
from solitaire.position import Position
from solitaire.puzzles import counted_moves
from solitaire.solver.moments import assess


def show(
    number: Number,
    moves: Annotated[list[str] | None, typer.Argument(help="A line, such as '3-7 w5 d'.")] = None,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the picture.")] = None,
    as_json: Json = False,
    each: Annotated[bool, typer.Option("--each", help="Print every position, as JSON.")] = False,
    puzzle: Puzzle = False,
) -> None:
    """Show the position after a line of moves. Nothing moves automatically."""
    opening, line = read_game(number, moves or [], puzzle=puzzle)
    positions = list(accumulate(line.moves, Position.after, initial=opening.position))
    if png:
        _save_picture(png, opening, line.moves, puzzle=puzzle)
    for position in positions if each else positions[-1:]:
        print_layout(position.layout, as_json=as_json or each)
    if line.stopped:
        fail(line.stopped, FAILED)


def solve(
    numbers: Annotated[list[str], typer.Argument(metavar="deal", help="The deals' numbers.")],
    seconds: Annotated[float, typer.Option(metavar="S", help="CPU seconds for each deal.")] = 10,
    fair: Annotated[bool, typer.Option("--fair", help="Play without seeing the stock.")] = False,
    as_json: Json = False,
    puzzle: Puzzle = False,
) -> None:
    """Look for a way to win each deal."""
    openings = [read_opening(number, puzzle=puzzle) for number in numbers]
    if not 0 < seconds < math.inf:
        fail("--seconds must be a number above 0.", BAD_INPUT)
    player = solver.play_fair if fair else solver.solve
    with progress_bars(shown=len(openings) > 1) as progress:
        for number, position in progress.track(openings, description="Solving"):
            if puzzle and not fair:
                found = solver.solve_puzzle(position)
            else:
                found = player(position, solver.Budget(seconds=seconds))
            print(_solution_line(number, found, as_json=as_json), flush=True)


def review(
    number: Number,
    moves: Annotated[list[str], typer.Argument(help="The game's moves, such as '3-7 w5 d'.")],
    fair: Annotated[bool, typer.Option("--fair", help="Judge without seeing the stock.")] = False,
    as_json: Json = False,
    puzzle: Puzzle = False,
) -> None:
    """Find the decisions that cost most, and where the game could still have been won."""
    (_, opening), line = read_game(number, moves, puzzle=puzzle)
    if line.stopped:
        print_layout(opening.after_all(line.moves).layout, as_json=as_json)
        fail(line.stopped, FAILED)
    hindsight = None if fair else solver.review(opening, line.moves)
    assessment = assess(opening, line.moves, secret=fair, proven=hindsight)
    typer.echo((review_as_json if as_json else review_as_text)(line.moves, assessment, hindsight))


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


def _save_picture(file: Path, opening: Opening, moves: tuple[Move, ...], *, puzzle: bool) -> None:
    import render

    layout = opening.position.after_all(moves).layout
    ending = {Status.WON: render.Ending.WON, Status.DEAD: render.Ending.DEAD}.get(status(layout))
    title = f"{'Puzzle' if puzzle else 'Deal'} {opening.number}"
    score = render.PuzzleScore(moves=counted_moves(opening.position, moves)) if puzzle else None
    scene = render.Scene(layout, title, moves[-1:], ending=ending, puzzle=score)
    picture = render.draw_table(scene)
    try:
        file.write_bytes(picture)
    except OSError as error:
        fail(f"Can't write {file}: {error.strerror}.", BAD_INPUT)
