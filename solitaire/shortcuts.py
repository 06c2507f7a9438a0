"""Series of ordinary moves that spare the player taps: safe cards, all up, draw to next play."""

from collections.abc import Iterable, Iterator
from functools import reduce

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, Move
from solitaire.position import Position

_SEARCH_LIMIT = 60
"""How many layouts are tried for a way to play the waste card."""


def is_safe(layout: Layout, card: Card) -> bool:
    """Whether sending a card up can't cost the game.

    Both foundations of its suit must have reached the rank below. Then nothing is left to put on
    the card, and its twin isn't competing for the place. Any looser rule can lose a won game.
    """
    return min(layout.reached(card.suit)) == card.rank - 1


def safe_moves(layout: Layout) -> Iterator[Move]:
    """Send up safe cards, and those that they uncover or make safe, until none is left."""
    while move := _safe_move(layout):
        yield move
        layout = layout.after(move)


def with_safe_cards(moves: Iterable[Move], layout: Layout) -> tuple[tuple[Move, ...], Layout]:
    """Add to the moves that led to a layout those of its safe cards. Return where those lead."""
    safe = tuple(safe_moves(layout))
    return (*moves, *safe), reduce(Layout.after, safe, layout)


def after_safe(layout: Layout) -> Layout:
    """Return the layout after its safe cards have gone up."""
    return reduce(Layout.after, safe_moves(layout), layout)


def settled(position: Position) -> Position:
    """Return the position after its safe cards have gone up."""
    return position.after_all(safe_moves(position.layout))


def all_up(layout: Layout) -> Iterator[Move]:
    """Send up everything that can go. Of two twins, take the one that lets more cards follow."""
    while sources := [place for place, card in layout.exposed().items() if layout.can_go_up(card)]:
        move = _safe_move(layout) or max(
            (Move(source, FOUNDATION) for source in sources),
            key=lambda move: _followers(layout, move),
        )
        yield move
        layout = layout.after(move)


def waste_can_play(layout: Layout) -> bool:
    """Whether the waste card can go up, onto a card or into an empty column."""
    return bool(layout.waste) and _has_a_place(layout, layout.waste[-1])


def can_draw_to_next_play(layout: Layout) -> bool:
    """Whether drawing on would bury no card that can be played, now or after other moves."""
    return bool(layout.stock) and layout.empty_column is None and not _waste_in_reach(layout)


def draw_to_next_play(position: Position, *, autoplay: bool) -> Iterator[Move]:
    """Draw until the player has a choice to make. With autoplay, safe cards go up on the way.

    A choice is a waste card that can be played, now or after other moves, or a new move that the
    safe cards have opened. Moves between columns that were there at the start don't stop the
    drawing. Nothing is drawn if the waste card can be played at once.
    """
    layout = position.layout
    if not layout.stock or layout.empty_column is not None or waste_can_play(layout):
        return
    declined = _column_steps(layout)
    while True:
        moves = [DRAW, *(safe_moves(position.after(DRAW).layout) if autoplay else ())]
        yield from moves
        position = position.after_all(moves)
        if _column_steps(position.layout) - declined or not can_draw_to_next_play(position.layout):
            return


def _waste_in_reach(layout: Layout) -> bool:
    """Whether moves from the columns can make a place for the waste card.

    The search is short. If it ends undecided the answer is yes, so a useful card is never buried.
    """
    if not layout.waste:
        return False
    card = layout.waste[-1]
    seen, frontier = {layout.columns}, [layout]
    for now in frontier:
        if _has_a_place(now, card):
            return True
        for following in map(now.after, _column_moves(now)):
            if following.columns not in seen:
                seen.add(following.columns)
                frontier.append(following)
        if len(frontier) > _SEARCH_LIMIT:
            return True
    return False


def _has_a_place(layout: Layout, card: Card) -> bool:
    return layout.can_go_up(card) or any(not it or card.fits_on(it[-1]) for it in layout.columns)


def _column_moves(layout: Layout) -> Iterator[Move]:
    return (move for move in layout.legal_moves() if move.source in COLUMNS)


def _column_steps(layout: Layout) -> set[tuple[Move, Card, Card | None]]:
    """List the moves from columns, each with its card and any that it would land on."""
    exposed = layout.exposed()
    return {(it, exposed[it.source], exposed.get(it.target)) for it in _column_moves(layout)}


def _safe_move(layout: Layout) -> Move | None:
    safe = (place for place, card in layout.exposed().items() if is_safe(layout, card))
    return next((Move(place, FOUNDATION) for place in safe), None)


def _followers(layout: Layout, move: Move) -> tuple[int, bool]:
    """How many cards go up straight from the pile that `move` starts on, and whether it empties."""
    count = 0
    while (pile := layout.pile(move.source)) and layout.can_go_up(pile[-1]):
        layout, count = layout.after(move), count + 1
    return count, not pile
