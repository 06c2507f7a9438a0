"""Which cards and places the last action and a hint point at. Nothing here paints."""

from collections import Counter

from render.box import Box
from render.geometry import Plan, foundation_box
from render.scene import Scene
from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, Move


def arrivals(scene: Scene, plan: Plan) -> set[Box]:
    """Where the cards that the last action moved lie now."""
    arrived: Counter[int] = Counter()
    for source, target in scene.last:
        arrived[source] = max(0, arrived[source] - 1)
        arrived[target] += 1
    boxes = {
        placed.box
        for place, count in arrived.items()
        if count
        for placed in plan.piles.get(place, [])[-count:]
    }
    # Of twin foundations that show the same card, the right one got there last.
    sent_up = Counter(scene.sent_up)
    for placed in reversed(plan.foundations):
        if sent_up[placed.card] > 0:
            sent_up[placed.card] -= 1
            boxes.add(placed.box)
    return boxes


def ends(move: Move, layout: Layout, plan: Plan) -> tuple[Box, Box]:
    """The card that a legal move would take, and the card or empty place that it would cover."""
    source = plan.exposed(move.source)
    if move.target != FOUNDATION:
        return source, plan.exposed(move.target)
    card = layout.pile(move.source)[-1]
    twin = layout.reached(card.suit).index(card.rank - 1)
    return source, foundation_box(2 * card.suit + twin)
