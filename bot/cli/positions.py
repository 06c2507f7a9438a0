"""How `show`, `solve` and `review` read a game from their arguments, and print a position."""

import json
import re
from typing import Annotated, NamedTuple

import typer

from bot.cli.console import BAD_INPUT, fail
from solitaire import puzzles
from solitaire.cards import ALL_CARDS, Card, Pile, Suit
from solitaire.deals import deal, read_deal_number
from solitaire.endings import status
from solitaire.errors import InvalidDeal, InvalidMove
from solitaire.layout import Layout
from solitaire.lines import Line, play_line
from solitaire.moves import write_moves
from solitaire.position import Position

Number = Annotated[str, typer.Argument(metavar="deal", help="The deal's number.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Puzzle = Annotated[bool, typer.Option("--puzzle", help="Read each number as a puzzle's.")]


class Opening(NamedTuple):
    number: int
    position: Position


def read_opening(text: str, *, puzzle: bool) -> Opening:
    _refuse_options(text)
    try:
        number = puzzles.read_puzzle_number(text) if puzzle else read_deal_number(text)
    except InvalidDeal as error:
        fail(error, BAD_INPUT)
    return Opening(number, puzzles.puzzle(number) if puzzle else deal(number))


def read_game(number: str, words: list[str], *, puzzle: bool) -> tuple[Opening, Line]:
    """An opening, and as much of a typed line as can be played from it by the bare rules."""
    _refuse_options(*words)
    opening, typed = read_opening(number, puzzle=puzzle), " ".join(words)
    try:
        return opening, play_line(opening.position, typed) if typed.strip() else Line(())
    except InvalidMove as error:
        fail(error, BAD_INPUT)


def print_layout(layout: Layout, *, as_json: bool) -> None:
    typer.echo(json.dumps(_as_json(layout)) if as_json else _as_text(layout))


def _refuse_options(*arguments: str) -> None:
    """Refuse unknown options, which the parser lets through for the sake of negative numbers."""
    for argument in arguments:
        if re.match(r"--?[a-zA-Z]", argument):
            fail(f"No such option: {argument}. Try --help.", BAD_INPUT)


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
    """Write a layout in ASCII, which every terminal and pipe can take."""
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
