"""Why a hint is good, in a player's words.

A reason tells only what the layout shows or what the plan goes on to do.
"""

from collections.abc import Sequence

from solitaire.cards import ACE, Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, Move, Place, place_name
from solitaire.plays import plays
from solitaire.solver.hints.drawbacks import drawback
from solitaire.solver.plans import PlayStep, following_from, play_steps
from solitaire.solver.regrets import regret
from solitaire.solver.search import Budget, Meter

_NUMBERS = ("no", "one", "two", "three", "four", "five")
_FORESIGHT = 5
"""How many plays ahead a reason may look and still be followed by eye."""
_DIGGING_DEPTH = 4


def why_safe(card: Card) -> str:
    if card.rank == ACE:
        return "an ace is never any use on the table"
    return f"both {Card(card.rank - 1, card.suit)} are up, so nothing is left to put on it"


def why_draw(layout: Layout, plan: Sequence[Move]) -> str:
    """Why to draw, when `plan` holds the good moves that are being put off."""
    steps, prospect = play_steps(layout, plan), _prospect(layout)
    stuck = f"{layout.waste[-1]} has nowhere to go" if layout.waste else "the waste is empty"
    if held := next((step for step in _open_plays(layout) if step.from_waste), None):
        why = f"{held.card} should wait, as {_passing_over(held, steps)}"
    elif tempting := _tempting(layout):
        # The same moves may wait through many draws, so each draw tells of them another way.
        step = tempting[layout.stock // 2 % len(tempting)]
        later = f"{step.cards_named} can still go {step.where} after the draw"
        why = f"{stuck}, and {later if _can_wait(step, steps) else _passing_over(step, steps)}"
    else:
        return f"{stuck}, and {prospect}"
    return why if layout.stock % 2 else f"{why}; {prospect}"


def why_play(layout: Layout, plan: Sequence[Move]) -> str:
    """Why to make the first single move of `plan`."""
    steps = play_steps(layout, plan)
    return f"starts to carry {steps[0]}" if steps[0].play.cards > 1 else why_first(steps)


def aim_of(steps: Sequence[PlayStep]) -> str:
    """Describe the most useful result of a plan's first play."""
    aims = _Aims(steps)
    return (
        aims.wins()
        or aims.frees_column()
        or aims.uncovers()
        or aims.makes_place()
        or aims.digs()
        or aims.plays_waste()
        or aims.prepares()
    )


def why_first(steps: Sequence[PlayStep]) -> str:
    """Why to make the first play of a plan, and not one that is more tempting."""
    aim, first = aim_of(steps), steps[0]
    if _Aims(steps).wins():
        return aim
    passed = next((step for step in _tempting(first.before) if _looks_better(step, first)), None)
    if passed and not _is_planned(passed, steps):
        return f"{aim}; {_passing_over(passed, steps)}"
    return aim


class _Aims:
    """The aims that a plan's first play may have. Each method words one, or returns None."""

    def __init__(self, steps: Sequence[PlayStep]) -> None:
        self._steps = steps
        self._first = steps[0]
        self._before, (self._source, self._target, _) = steps[0]
        self._after = steps[0].after
        self._consequences = [steps[index] for index in following_from(steps)]

    def wins(self) -> str | None:
        if self._steps[-1].after.won and len(self._steps) <= _FORESIGHT:
            return f"wins the game in {_moves(len(self._steps))}"
        return None

    def frees_column(self) -> str | None:
        empties = self._before.columns.count(())
        for count, step in enumerate(self._steps[:_FORESIGHT], start=1):
            emptied = step.empties_column and step.play.source == self._source
            if emptied and step.after.columns.count(()) > empties:
                column = place_name(self._source)
                return f"empties {column}" if count == 1 else f"frees {column} in {_moves(count)}"
        return None

    def uncovers(self) -> str | None:
        if not (card := self._first.uncovered):
            return None
        if self._after.can_go_up(card):
            return f"uncovers {card}, which can go up"
        use = self._next_at(self._source)
        if not use or not use.onto:
            return None
        if use.play.source == self._source:
            return f"uncovers {use.cards_named}, which can then go {use.where}"
        if use.card == self._first.card:
            return None
        return f"uncovers {card} as a place for {use.cards_named}"

    def makes_place(self) -> str | None:
        if self._first.goes_up:
            rank, suit = self._first.card
            following = Card(rank + 1, suit)
            sent_up = (step.card for step in self._consequences[:_FORESIGHT] if step.goes_up)
            if following in sent_up and not self._before.can_go_up(following):
                return f"lets {following} follow it up"
            return None
        use = self._next_at(self._target)
        if use and use.play.target == self._target:
            return f"makes a place for {use.card} from {place_name(use.play.source)}"
        return None

    def digs(self) -> str | None:
        for depth, card in enumerate(reversed(self._after.pile(self._source)[-_DIGGING_DEPTH:])):
            if self._after.can_go_up(card):
                return f"digs towards {card}, which can go up, under {_NUMBERS[depth]} more"
        return None

    def plays_waste(self) -> str | None:
        if not self._first.from_waste:
            return None
        if self._before.stock:
            return f"saves {self._first.card} from being buried by the next draw"
        if not self._first.uncovered:
            return "clears the waste"
        return f"uncovers {self._first.uncovered} in the waste"

    def prepares(self) -> str:
        """What the play does at once, and the first gain that needs it."""
        if self._first.goes_up:
            now = f"scores, and uncovers {self._first.uncovered}"
        elif self._first.uncovered:
            now = f"uncovers {self._first.uncovered}"
        else:
            now = f"moves {self._first.cards_named} out of the way"
        if aim := next(filter(None, map(_aim, self._consequences)), None):
            return f"{now}, on the way to {aim}"
        if self._first.onto:
            return f"{now}, and puts {self._first.cards_named} in sequence"
        return now

    def _next_at(self, place: Place) -> PlayStep | None:
        """The next play that takes from a pile or adds to it, if it comes soon."""
        return next(
            (step for step in self._consequences[:_FORESIGHT] if place in step.play.move), None
        )


def _aim(step: PlayStep) -> str | None:
    if step.goes_up:
        return f"sending {step.card} up"
    if step.from_waste:
        return f"getting {step.card} off the waste"
    return f"emptying {place_name(step.play.source)}" if step.empties_column else None


def _open_plays(layout: Layout) -> list[PlayStep]:
    """List the legal plays, with those that go up first and those into an empty column last."""
    steps = (PlayStep(layout, play) for play in plays(layout))
    return sorted(steps, key=lambda step: (not step.goes_up, step.fills_column))


def _tempting(layout: Layout) -> list[PlayStep]:
    """What a newcomer would do with each pile: play it up, or onto a card that it wasn't on."""
    by_pile: dict[Place, PlayStep] = {}
    for step in _open_plays(layout):
        if step.goes_up or (step.onto and (step.from_waste or step.onto != step.uncovered)):
            by_pile.setdefault(step.play.source, step)
    return list(by_pile.values())


def _looks_better(step: PlayStep, hinted: PlayStep) -> bool:
    """Whether a newcomer would wonder why a tempting play is not the one hinted."""
    if step.after.shape == hinted.after.shape:
        return False
    if hinted.goes_up:
        return step.goes_up and step.card == hinted.card
    return step.goes_up or (step.from_waste and not hinted.from_waste)


def _is_planned(step: PlayStep, plan: Sequence[PlayStep]) -> bool:
    told = step.card, step.play.source, step.where
    return any((each.card, each.play.source, each.where) == told for each in plan)


def _can_wait(step: PlayStep, plan: Sequence[PlayStep]) -> bool:
    """Whether a play may be held out for later: it is planned, and a review wouldn't blame it.

    A plan may have a play that is good only after another. The words also fit a play onto a twin.
    """
    alike = (other for other in _open_plays(step.before) if str(other) == str(step))
    return _is_planned(step, plan) and not any(
        regret(other.before, other.play, Meter(Budget())).amount for other in alike
    )


def _passing_over(step: PlayStep, plan: Sequence[PlayStep]) -> str:
    return f"moving {step.cards_named}{step.origin} {step.where} {drawback(step, plan).would}"


def _prospect(layout: Layout) -> str:
    """Say what a draw may bring. Some draws give the odds, and others a card to hope for."""
    tops = [top for place, top in layout.exposed().items() if place in COLUMNS]
    unseen = layout.unseen()
    playable = [card for card in unseen if layout.can_go_up(card) or any(map(card.fits_on, tops))]
    if not playable:
        return "no unseen card fits anywhere yet"
    if layout.stock % 4 > 1:
        return f"{len(playable)} of {layout.stock} unseen cards would go up or onto a card"
    card = playable[layout.stock % len(playable)]
    where = "up" if layout.can_go_up(card) else f"onto {Card(card.rank + 1, card.suit)}"
    return f"a draw may bring {card}, which would go {where}"


def _moves(count: int) -> str:
    return "one move" if count == 1 else f"{_NUMBERS[count]} moves"
