"""A series of moves with the table after each, for the game as played and for better lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from bot.games.view import GameView
from bot.store.records.games import Outcome
from solitaire.history import History
from solitaire.layout import Layout
from solitaire.lines import write_line
from solitaire.moves import Move
from solitaire.plays import Play, first_play
from solitaire.position import Position
from solitaire.puzzles import counts_against_par
from solitaire.solver.plans import cut_into_plays
from solitaire.steps import PlayStep


@dataclass(frozen=True)
class Replay:
    """A position is named by the number of single moves that were made before it."""

    table: GameView
    history: History
    layouts: tuple[Layout, ...]
    """The opening, then the layout after each move."""

    @classmethod
    def of(cls, table: GameView, opening: Position, history: History) -> Self:
        positions = accumulate(history.moves, Position.after, initial=opening)
        return cls(table, history, tuple(it.layout for it in positions))

    @cached_property
    def played(self) -> tuple[Move, ...]:
        return self.history.moves

    @property
    def is_puzzle(self) -> bool:
        return self.table.kind.rules.puzzle

    @property
    def start(self) -> int:
        """The first position that the player saw, after any safe cards that went up at the deal."""
        return len(self.history.actions[0])

    @property
    def end(self) -> int:
        return len(self.played)

    @property
    def move_count(self) -> int:
        """Count the moves that a result is ranked by. In a deal they stop at the last card up."""
        return self.counted(self.end if self.is_puzzle else self.history.moves_to_last_card_up)

    def counted(self, moves: int) -> int:
        """Count the first `moves` as the game's table does. A puzzle leaves out the safe cards."""
        return self._against_par[moves] if self.is_puzzle else moves

    def table_after(self, moves: int) -> GameView:
        last = [PlayStep(self.layouts[moves - 1], Play(*self.played[moves - 1]))] if moves else []
        return replace(
            self.table,
            layout=self.layouts[moves],
            moves_made=moves,
            moves=self.counted(moves),
            last=tuple(last),
            undone=False,
            outcome=self.table.outcome if moves == self.end else None,
        )

    def play_after(self, moves: int) -> PlayStep:
        """Return what was played from a position. A carried run is one play."""
        play, _ = first_play(self.layouts[moves], self.played[moves:])
        return PlayStep(self.layouts[moves], play)

    @cached_property
    def _against_par(self) -> list[int]:
        counted = map(counts_against_par, self.layouts, self.played)
        return list(accumulate(counted, initial=0))


class LineStep(NamedTuple):
    """One play of a line, or several draws in a row, with the safe cards that follow."""

    moves_before: int
    play: PlayStep
    draws: int = 0
    safe_cards: int = 0


@dataclass(frozen=True)
class Line:
    """A better plan, a solution or a win, to step through."""

    replay: Replay
    """The moves that were kept of the game, and then the line."""
    start: int
    steps: tuple[LineStep, ...]
    typed: str
    """The line as it would be typed under the player's own autoplay setting."""

    @classmethod
    def of(
        cls, table: GameView, opening: Position, kept: Sequence[Move], moves: Sequence[Move]
    ) -> Self:
        position = opening.after_all(kept)
        plays = cut_into_plays(position, moves)
        # A search may carry a run by more moves or fewer than its step counts.
        moves = [move for play in plays for move in play.moves]
        outcome = Outcome.WON if position.after_all(moves).layout.won else None
        table = replace(table, outcome=outcome, stars=0)
        return cls(
            Replay.of(table, opening, History((tuple(kept), tuple(moves)))),
            len(kept),
            tuple(_grouped(plays, len(kept))),
            write_line(position, moves, autoplay=table.preferences.autoplay),
        )

    @property
    def length(self) -> int:
        """How many moves it has, as the game's table would count them."""
        return self.replay.counted(self.replay.end) - self.replay.counted(self.start)


def _grouped(plays: Sequence[PlayStep], moves_before: int) -> Iterator[LineStep]:
    step = None
    for play in plays:
        if step and play.safe:
            step = step._replace(safe_cards=step.safe_cards + 1)
        elif step and play.draws and step.draws and not step.safe_cards:
            step = step._replace(draws=step.draws + 1)
        else:
            if step:
                yield step
            step = LineStep(moves_before, play, draws=int(play.draws))
        moves_before += len(play.moves)
    if step:
        yield step
