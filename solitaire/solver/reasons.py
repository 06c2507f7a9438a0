"""Why a move is good, in a player's words.

A reason tells only what the layout shows or what the plan goes on to do, so it is always true.
"""

from collections.abc import Sequence
from itertools import accumulate

from solitaire.cards import ACE, Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, FOUNDATION, WASTE, Move, Place, place_name
from solitaire.steps import Step, step

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FORESIGHT = 9
"""How many moves ahead a reason may look and still be followed by eye."""
_DIGGING_DEPTH = 4


def why_safe(card: Card) -> str:
    if card.rank == ACE:
        return "an ace is never any use on the table"
    return f"both {Card(card.rank - 1, card.suit)} are up, so nothing is left to put on it"


def why_draw(layout: Layout, plan: Sequence[Move]) -> str:
    """Why to draw, when `plan` holds the good moves that are being put off."""
    if plan and plan[0].source != WASTE:
        first = step(layout, plan[0])
        return f"{first.card} can go {_where(first)} later, so see the next card first"
    choices = layout.choices()
    if not choices:
        why = "nothing else can move"
    elif all(move.target == layout.empty_column for move in choices):
        why = "an empty column is worth keeping for a better moment"
    else:
        why = "no move gains anything yet"
    if playable := sum(_has_place(layout, card) for card in layout.unseen()):
        return f"{why}, and {playable} of {layout.stock} unseen cards would go up or onto a card"
    return why


def why_play(layout: Layout, plan: Sequence[Move]) -> str:
    """Why to make the first move of `plan`: the most telling thing that comes of it."""
    story = _Story(layout, plan)
    return (
        story.wins()
        or story.frees_column()
        or story.uncovers()
        or story.makes_place()
        or story.digs()
        or story.plays_waste()
        or story.prepares()
    )


class _Story:
    """A plan as it unfolds. Each method gives a reason for its first move, if that one applies."""

    def __init__(self, layout: Layout, plan: Sequence[Move]) -> None:
        self._layouts = list(accumulate(plan, Layout.after, initial=layout))
        self._steps = list(map(step, self._layouts, plan))
        self._before, self._after = self._layouts[:2]
        self._card = self._steps[0].card
        self._source, self._target = plan[0]

    def wins(self) -> str | None:
        if self._layouts[-1].won and len(self._steps) <= _FORESIGHT:
            return f"wins the game in {_moves(len(self._steps))}"
        return None

    def frees_column(self) -> str | None:
        if self._source == WASTE:
            return None
        empties = self._before.columns.count(())
        for moves, layout in enumerate(self._layouts[: _FORESIGHT + 1]):
            if not layout.columns[self._source] and layout.columns.count(()) > empties:
                column = place_name(self._source)
                return f"empties {column}" if moves == 1 else f"frees {column} in {_moves(moves)}"
        return None

    def uncovers(self) -> str | None:
        if not (left := self._after.pile(self._source)):
            return None
        if self._after.can_go_up(left[-1]):
            return f"uncovers {left[-1]}, which can go up"
        use = self._next_at(self._source)
        if not use or not use.onto:
            return None
        if use.move.source == self._source:
            return f"uncovers {use.card}, which can then go onto {use.onto}"
        return f"uncovers {use.onto} as a place for {use.card}" if use.card != self._card else None

    def makes_place(self) -> str | None:
        if self._target != FOUNDATION:
            use = self._next_at(self._target)
            if use and use.move.target == self._target:
                return f"makes a place for {use.card} from {place_name(use.move.source)}"
            return None
        following = Card(self._card.rank + 1, self._card.suit)
        sent_up = (each.card for each in self._steps if each.move.target == FOUNDATION)
        if following in sent_up and not self._before.can_go_up(following):
            return f"lets {following} follow it up"
        return None

    def digs(self) -> str | None:
        for depth, card in enumerate(reversed(self._after.pile(self._source)[-_DIGGING_DEPTH:])):
            if self._after.can_go_up(card):
                return f"digs towards {card}, which can go up, under {_NUMBERS[depth]} more"
        return None

    def plays_waste(self) -> str | None:
        if self._source != WASTE:
            return None
        if not self._after.waste:
            return "clears the waste"
        if self._before.stock:
            return f"saves {self._card} from being buried by the next draw"
        return f"uncovers {self._after.waste[-1]} in the waste"

    def prepares(self) -> str:
        for moves, each in enumerate(self._steps[1:], start=2):
            if each.move.source == WASTE:
                return f"starts {_moves(moves)} that take {each.card} off the waste"
        if self._target == FOUNDATION:
            return f"scores, and uncovers {self._after.pile(self._source)[-1]}"
        moves, up = next(
            (moves, each)
            for moves, each in enumerate(self._steps, start=1)
            if each.move.target == FOUNDATION
        )
        return f"starts {_moves(moves)} that send {up.card} up"

    def _next_at(self, place: Place) -> Step | None:
        """The next step that takes from a pile or adds to it."""
        return next((each for each in self._steps[1:] if place in each.move), None)


def _has_place(layout: Layout, card: Card) -> bool:
    fits = (card.fits_on(top) for place, top in layout.exposed().items() if place in COLUMNS)
    return layout.can_go_up(card) or any(fits)


def _where(told: Step) -> str:
    if told.move.target == FOUNDATION:
        return "up"
    return f"onto {told.onto}" if told.onto else "into an empty column"


def _moves(count: int) -> str:
    number = _NUMBERS[count] if count < len(_NUMBERS) else count
    return f"{number} move" if count == 1 else f"{number} moves"
