"""Plays: moves as a player makes them, with a run carried as one.

Carrying a run is only a series of single moves by way of empty columns, and is stored as those.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import IllegalMove
from solitaire.layout import Layout, already_there, top_run
from solitaire.moves import COLUMNS, FOUNDATION, SOURCES, WASTE, Move, Place
from solitaire.phrases import Phrase

_LONGEST_CARRY = 81
"""The most single moves that carrying a run takes, with room to spare."""


class Play(NamedTuple):
    """A draw, one card's move, or a run of `cards` carried from one column to another."""

    source: Place
    target: Place
    cards: int = 1

    @property
    def move(self) -> Move:
        """From where to where. For a run, that is the move of its head."""
        return Move(self.source, self.target)


def head(layout: Layout, play: Play) -> Card:
    """The card that a play other than a draw takes: of a run, the highest."""
    return layout.pile(play.source)[-play.cards]


def _most_cards(layout: Layout, target: Place) -> int:
    """How long a run can be carried to a column. Each other empty column doubles it."""
    return 1 << len(_spare_columns(layout, target))


def plays_from(layout: Layout, source: Place) -> list[Play]:
    """List one pile's plays. Of those that lead to the same `Layout.shape`, only one is kept."""
    return list(_by_effect(layout, source).values())


def plays(layout: Layout) -> list[Play]:
    """List every pile's plays, runs included, with one for each different result."""
    found: dict[Hashable, Play] = {}
    for source in SOURCES:
        for result, play in _by_effect(layout, source).items():
            found.setdefault(result, play)
    return list(found.values())


def effect(layout: Layout, play: Play) -> Hashable:
    """Return a cheap key that is equal for legal plays that lead to the same `Layout.shape`."""
    source, target, cards = play
    taken = None if source == WASTE else layout.columns[source]
    return taken, cards, None if target == FOUNDATION else layout.columns[target]


def after_play(layout: Layout, play: Play) -> Layout:
    """The layout after any play but a draw, or `IllegalMove` with the reason."""
    source, target, cards = play
    if cards == 1:
        return layout.after(play.move)
    _check_carry(layout, play)
    columns = list(layout.columns)
    columns[target] += columns[source][-cards:]
    columns[source] = columns[source][:-cards]
    return layout._replace(columns=tuple(columns))


def single_moves(layout: Layout, play: Play) -> tuple[Move, ...]:
    """The moves that make up a play, or `IllegalMove` if a run can't be carried."""
    if play.cards > 1:
        _check_carry(layout, play)
    return tuple(run_moves(*play, _spare_columns(layout, play.target)))


def run_moves(source: Place, target: Place, cards: int, spare: list[Place]) -> Iterator[Move]:
    """Yield the single moves that carry a run, using the `spare` empty columns on the way."""
    if cards == 1:
        yield Move(source, target)
        return
    parking, *others = spare
    parked = max(1, cards - 2 ** len(others))
    yield from run_moves(source, parking, parked, others)
    yield from run_moves(source, target, cards - parked, others)
    yield from run_moves(parking, target, parked, others)


def first_play(layout: Layout, moves: Sequence[Move]) -> tuple[Play, int]:
    """Return the play that some legal moves begin with, and how many of the moves it takes.

    Any moves whose result is a carried run count as that one play.
    """
    found, now = (Play(*moves[0]), 1), layout
    if layout.empty_column is None:
        return found
    shuffles = takewhile(attrgetter("between_columns"), moves[:_LONGEST_CARRY])
    for taken, move in enumerate(shuffles, 1):
        now = now.after(move)
        if carry := _carry_between(layout, now):
            found = carry, taken
    return found


def _legal_plays(layout: Layout, source: Place) -> Iterator[Play]:
    if not (pile := layout.pile(source)):
        return
    if layout.can_go_up(pile[-1]):
        yield Play(source, FOUNDATION)
    empty = layout.empty_column
    longest = 1 if source == WASTE or empty is None else len(top_run(pile))
    for cards in range(1, longest + 1):
        for target, column in enumerate(layout.columns):
            fits = pile[-cards].fits_on(column[-1]) if column else target == empty
            if fits and (cards == 1 or cards <= _most_cards(layout, target)):
                yield Play(source, target, cards)


@lru_cache(maxsize=16 * len(SOURCES))  # The pad, its menu and the picture all ask of one layout.
def _by_effect(layout: Layout, source: Place) -> Mapping[Hashable, Play]:
    found: dict[Hashable, Play] = {}
    for play in _legal_plays(layout, source):
        if not _swaps_columns(layout, play):
            found.setdefault(effect(layout, play), play)
    return found


def _swaps_columns(layout: Layout, play: Play) -> bool:
    """Whether a play only swaps two columns, as when a whole column moves to an empty one."""
    source, target, cards = play
    if source == WASTE or target == FOUNDATION:
        return False
    return layout.columns[source][:-cards] == layout.columns[target]


def _spare_columns(layout: Layout, target: Place) -> list[Place]:
    return [place for place in COLUMNS if not layout.columns[place] and place != target]


def _check_carry(layout: Layout, play: Play) -> None:
    source, target, cards = play
    if not play.move.between_columns:
        raise IllegalMove("A run is carried only from one column to another.")
    run, onto = top_run(layout.columns[source]), layout.columns[target]
    if not 1 < cards <= len(run):
        raise IllegalMove(
            Phrase.plural(
                "There is no run of {count} card in column {column}.",
                "There is no run of {count} cards in column {column}.",
                count=cards,
                column=source + 1,
            )
        )
    if source == target:
        raise IllegalMove(already_there(run[-cards], target))
    if onto and not run[-cards].fits_on(onto[-1]):
        raise IllegalMove(
            "{card} can't go on {onto}: columns build down in suit.",
            card=run[-cards],
            onto=onto[-1],
        )
    if cards > _most_cards(layout, target):
        needed, empty = (cards - 1).bit_length() + (not onto), layout.columns.count(())
        rule = Phrase(
            "{head} to {last} is a run, and cards move one at a time.",
            head=run[-cards],
            last=run[-1],
        )
        raise IllegalMove(Phrase.sentences(rule, _too_little_room(needed, empty)))


def _too_little_room(needed: int, empty: int) -> Phrase:
    if not empty:
        return Phrase.plural(
            "Carrying it there takes {count} empty column, and you have none.",
            "Carrying it there takes {count} empty columns, and you have none.",
            count=needed,
        )
    return Phrase.plural(
        "Carrying it there takes {count} empty column, and you have {empty}.",
        "Carrying it there takes {count} empty columns, and you have {empty}.",
        count=needed,
        empty=empty,
    )


def _carry_between(before: Layout, after: Layout) -> Play | None:
    """The carry that turns one layout into another, if one does."""
    changed = [place for place in COLUMNS if before.columns[place] != after.columns[place]]
    if len(changed) != 2:
        return None
    growth = {place: len(after.columns[place]) - len(before.columns[place]) for place in changed}
    source, target = sorted(changed, key=growth.__getitem__)
    play = Play(source, target, growth[target])
    legal = play.cards > 1 and play.cards <= min(
        len(top_run(before.columns[source])), _most_cards(before, target)
    )
    carried = before.columns[target] + before.columns[source][-play.cards :]
    return play if legal and after.columns[target] == carried else None
