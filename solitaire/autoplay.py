"""Follows a line of moves while safe cards go up by themselves.

A line that was written without autoplay still moves those cards. So the place that each one was
taken from is remembered, and its moves are skipped.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from solitaire.cards import Card
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, SOURCES, Move, Place
from solitaire.notation import Anywhere, Instruction, Label
from solitaire.position import Position
from solitaire.shortcuts import safe_moves
from solitaire.steps import PlayStep


class Follower:
    """A position part of the way through a line, and the moves that led to it."""

    def __init__(
        self, position: Position, *, autoplay: bool, dealt_up: Sequence[PlayStep] = ()
    ) -> None:
        self.position = position
        self.moves: tuple[Move, ...] = ()
        self._autoplay = autoplay
        self._taken: list[Card] = []
        """The cards that autoplay took, and that the line hasn't yet sent up."""
        self._piles: dict[Place, list[Card | None]] = {
            place: [None] * len(position.layout.pile(place)) for place in SOURCES
        }
        """The piles as they would be without autoplay. None is a card that is really there."""
        for step in reversed(dealt_up if autoplay else ()):
            self._taken.append(step.card)
            self._piles[step.play.source].append(step.card)

    def copy(self) -> Follower:
        other = copy(self)
        other._taken = self._taken.copy()
        other._piles = {place: pile.copy() for place, pile in self._piles.items()}
        return other

    def play(self, moves: Iterable[Move]) -> None:
        """Make the moves of one play, and then send up the safe cards."""
        for move in moves:
            self._make(move)
            # A line that reaches under a taken card, or builds in its place, knows it is gone.
            for place in () if move == DRAW else move:
                while self.taken_from(place):
                    self._piles[place].pop()
            if move.source in SOURCES:
                self._piles[move.source].pop()
            if move.target in SOURCES:
                self._piles[move.target].append(None)
        self.send_up_safe_cards()

    def send_up_safe_cards(self) -> None:
        """Let autoplay take the safe cards, and note where each one was."""
        for move in safe_moves(self.position.layout) if self._autoplay else ():
            card, pile = self.position.layout.pile(move.source)[-1], self._piles[move.source]
            self._make(move)
            self._taken.append(card)
            pile[len(pile) - 1 - pile[::-1].index(None)] = card

    def taken_from(self, place: Place) -> Card | None:
        """The card that a pile would show, if autoplay took it."""
        pile = self._piles.get(place)
        return pile[-1] if pile else None

    def skip_sending_up(self, instruction: Instruction) -> bool:
        """Pass over an instruction to send up a card that autoplay took, if this is one."""
        source, target, _ = instruction
        card, places = self._taken_by_name(source)
        if card is None:
            return False
        onto_foundation = isinstance(target, Card) and target.fits_on(card)
        if not (onto_foundation or target in (FOUNDATION, Anywhere.FITTING)):
            return False
        self._taken.remove(card)
        for pile in [self._piles[place] for place in places if card in self._piles[place]][:1]:
            del pile[len(pile) - 1 - pile[::-1].index(card)]
        return True

    def skip_moving(self, instruction: Instruction) -> bool:
        """Pass over a move such as `3-7`, if it would have been a legal move of a taken card."""
        source, target, _ = instruction
        if not (isinstance(source, int) and isinstance(target, int) and target in COLUMNS):
            return False
        card = self.taken_from(source)
        column = self.position.layout.columns[target]
        onto = self.taken_from(target) or (column[-1] if column else None)
        if card is None or (onto and not card.fits_on(onto)):
            return False
        self._piles[target].append(self._piles[source].pop())
        return True

    def _taken_by_name(self, source: Place | Card | Label) -> tuple[Card | None, Sequence[Place]]:
        """The taken card that a source names, if it does, and the piles that it may be from."""
        if isinstance(source, int):
            return self.taken_from(source), [source]
        card, place, cards = source if isinstance(source, Label) else Label(source)
        if cards > 1 or card not in self._taken:
            return None, []
        if place is not None:
            return card if card in self._piles[place] else None, [place]
        return card, sorted(SOURCES, key=lambda place: self.taken_from(place) != card)

    def _make(self, move: Move) -> None:
        self.position = self.position.after(move)
        self.moves += (move,)


def players_moves(position: Position, moves: Iterable[Move]) -> Iterator[tuple[Move, Position]]:
    """Yield the moves that the player still has to make when autoplay is on from the start.

    Each comes with the position after it and its safe cards.
    """
    follower = Follower(position, autoplay=True)
    follower.send_up_safe_cards()
    for move in moves:
        instruction = Instruction(*move, str(move))
        if not (follower.skip_sending_up(instruction) or follower.skip_moving(instruction)):
            follower.play([move])
            yield move, follower.position
