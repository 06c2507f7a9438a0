"""Plays a typed line: finds the move that each instruction means, or says why there is none."""

from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import AmbiguousMove, IllegalMove, Refusal
from solitaire.layout import Layout, run_refusal, top_run
from solitaire.moves import (
    DRAW,
    FOUNDATION,
    SOURCES,
    STOCK,
    WASTE,
    Move,
    Place,
    place_name,
)
from solitaire.notation import Anywhere, Instruction, Source, Target, quoted, read_line
from solitaire.position import Position

MOVE_LIMIT = 2_000
_NO_WAY_BACK = "a card never comes back from a foundation"


class Line(NamedTuple):
    """As much of a typed line as could be played."""

    moves: tuple[Move, ...]
    stopped: Refusal | None = None
    unplayed: str = ""
    """The rest of the line, from the move that was refused."""


def play_line(position: Position, text: str, *, moves_made: int = 0) -> Line:
    """Play until a move is refused. An unreadable line raises `InvalidMove` and plays nothing.

    The moves before a refusal must stand: otherwise `d wf` would be a free look at the stock.
    """
    moves: list[Move] = []
    instructions = read_line(text)
    for instruction in instructions:
        try:
            move = resolve(position.layout, instruction)
            check_limit(move, moves_made + len(moves))
            position = position.after(move)
        except (IllegalMove, AmbiguousMove) as refusal:
            stopped = type(refusal)(f"Stopped at {quoted(instruction.text)}. {refusal}")
            return Line(
                tuple(moves), stopped, ", ".join(it.text for it in instructions[len(moves) :])
            )
        moves.append(move)
    return Line(tuple(moves))


def check_limit(move: Move, moves_made: int) -> None:
    """Keep every game finite, by refusing in the end the only moves that can be repeated."""
    if moves_made >= MOVE_LIMIT and move.between_columns:
        raise IllegalMove(
            f"After {MOVE_LIMIT:,} moves, cards no longer move between columns. "
            "You can still draw, play the waste and send cards up."
        )


def resolve(layout: Layout, instruction: Instruction) -> Move:
    """The one move that an instruction can mean."""
    if instruction.source == STOCK:
        return DRAW
    sources = _sources(layout, instruction.source)
    targets = _targets(layout, sources[0], instruction.target)
    candidates = [Move(source, target) for source in sources for target in targets]
    legal = set(layout.legal_moves())
    results = {layout.after(move).shape: move for move in reversed(candidates) if move in legal}
    if len(results) > 1:
        options = " or ".join(map(str, sorted(results.values())))
        raise AmbiguousMove(f"Twins fit, and it matters which you mean: type {options}.")
    # With nothing legal, hand back a candidate for the rules to refuse in their own words.
    return next(iter(results.values()), candidates[0])


def _sources(layout: Layout, source: Source) -> list[Place]:
    if isinstance(source, Card):
        if places := _showing(layout, source):
            return places
        raise IllegalMove(_why_not_exposed(layout, source, moving=True))
    if source == FOUNDATION:
        raise IllegalMove(f"That can't be done: {_NO_WAY_BACK}.")
    return [source]


def _targets(layout: Layout, source: Place, target: Target) -> list[Place]:
    card = layout.exposed().get(source)
    if card is None:
        return [FOUNDATION]  # Any will do: the rules refuse an empty source first.
    if isinstance(target, Card):
        return _targets_showing(layout, card, target)
    if target is Anywhere.FITTING:
        return _fitting_targets(layout, card)
    if target is Anywhere.EMPTY_COLUMN:
        if layout.empty_column is None:
            raise IllegalMove(f"There is no empty column for {card}.")
        return [layout.empty_column]
    return [target]


def _targets_showing(layout: Layout, card: Card, target: Card) -> list[Place]:
    on_foundation = target.rank in layout.reached(target.suit)
    if on_foundation and target.fits_on(card):
        return [FOUNDATION]
    if columns := [place for place in _showing(layout, target) if place != WASTE]:
        return columns
    if _showing(layout, target):
        raise IllegalMove(f"{target} is on the waste, and nothing can be put there.")
    raise IllegalMove(_why_not_exposed(layout, target, moving=False))


def _fitting_targets(layout: Layout, card: Card) -> list[Place]:
    if layout.can_go_up(card):
        return [FOUNDATION]
    exposed = layout.exposed().items()
    if columns := [place for place, onto in exposed if place != WASTE and card.fits_on(onto)]:
        return columns
    advice = "" if layout.empty_column is None else " Add e to put it in the empty column."
    raise IllegalMove(f"{card} can't go up yet, and no column has a card for it to go on.{advice}")


def _showing(layout: Layout, card: Card) -> list[Place]:
    return [place for place, exposed in layout.exposed().items() if exposed == card]


def _why_not_exposed(layout: Layout, card: Card, *, moving: bool) -> str:
    """Say where a card is that isn't exposed. Anyone could tell as much from the table."""
    if holders := [place for place in SOURCES if card in layout.pile(place)]:
        place = min(holders, key=lambda place: layout.pile(place)[::-1].index(card))
        pile = layout.pile(place)
        if moving and place != WASTE and card in top_run(pile):
            return run_refusal(card, pile[-1])
        return f"{card} is buried under {pile[-1]} in {place_name(place)}."
    if max(layout.reached(card.suit)) >= card.rank:
        rule = _NO_WAY_BACK if moving else "only the next rank up in its suit can follow it"
        return f"{card} is already on a foundation, and {rule}."
    return f"{card} hasn't been drawn yet."
