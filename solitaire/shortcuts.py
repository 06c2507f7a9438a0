"""Series of ordinary moves that spare the player taps: safe cards, all up, draw to next play."""

from collections.abc import Iterator

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.position import Position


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
    return any(move.source == WASTE for move in layout.legal_moves())


def can_draw_to_next_play(layout: Layout) -> bool:
    """Whether drawing on would bury no choice."""
    return bool(layout.stock) and layout.empty_column is None and not waste_can_play(layout)


def draw_to_next_play(position: Position, *, autoplay: bool) -> Iterator[Move]:
    """Draw until there is a choice to make, passing over safe cards if they go up by themselves."""
    while can_draw_to_next_play(position.layout):
        yield DRAW
        position = position.after(DRAW)
        if autoplay:
            safe = tuple(safe_moves(position.layout))
            yield from safe
            position = position.after_all(safe)


def _safe_move(layout: Layout) -> Move | None:
    safe = (place for place, card in layout.exposed().items() if is_safe(layout, card))
    return next((Move(place, FOUNDATION) for place in safe), None)


def _followers(layout: Layout, move: Move) -> tuple[int, bool]:
    """How many cards go up straight from the pile that `move` starts on, and whether it empties."""
    count = 0
    while (pile := layout.pile(move.source)) and layout.can_go_up(pile[-1]):
        layout, count = layout.after(move), count + 1
    return count, not pile
