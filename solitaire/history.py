"""A game's moves, grouped by action. With the deal number, this is all there is to save."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from solitaire.moves import FOUNDATION, Move, read_moves, write_moves

Action = tuple[Move, ...]
"""What one tap or typed line played, with the safe cards that followed."""

# A whole history is read and written at every tap, and most of its actions are common ones.
_read_action = lru_cache(maxsize=1_024)(read_moves)
_write_action = lru_cache(maxsize=1_024)(write_moves)


@dataclass(frozen=True)
class History:
    """A game's actions. The first holds the safe cards, if any, that went up when it was dealt."""

    actions: tuple[Action, ...] = ((),)

    @staticmethod
    def from_text(text: str) -> History:
        return History(tuple(map(_read_action, text.split(","))))

    def __str__(self) -> str:
        return ",".join(map(_write_action, self.actions))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(chain.from_iterable(self.actions))

    @property
    def acted(self) -> bool:
        """Whether the player has done anything yet."""
        return len(self.actions) > 1

    @property
    def moves_to_last_card_up(self) -> int:
        """How many moves it took to reach the game's score."""
        ups = (count for count, move in enumerate(self.moves, 1) if move.target == FOUNDATION)
        return max(ups, default=0)

    def then(self, moves: Iterable[Move]) -> History:
        """Return the history with one more action."""
        return History((*self.actions, tuple(moves)))

    def undone(self) -> History:
        """Return the history without the player's last action."""
        return History(self.actions[:-1]) if self.acted else self

    def first(self, count: int) -> History:
        """Return only the first `count` moves, which may end in the middle of an action."""
        kept = [self.actions[0][:count]]
        count -= len(kept[0])
        for action in self.actions[1:]:
            if count <= 0:
                break
            kept.append(action[:count])
            count -= len(action)
        return History(tuple(kept))
