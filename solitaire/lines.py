"""Plays a typed line, and writes one that can be typed back."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from solitaire.autoplay import Follower, players_moves
from solitaire.errors import AmbiguousMove, IllegalMove, Refusal
from solitaire.moves import FOUNDATION, SOURCES, STOCK, Move, write_moves
from solitaire.notation import Instruction, read_line, shortened, write_instructions
from solitaire.phrases import Phrase
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.resolving import resolve_play, write_card_up
from solitaire.shortcuts import safe_moves, settled
from solitaire.steps import PlayStep

MOVE_LIMIT = 2_000


class Line(NamedTuple):
    """As much of a typed line as could be played."""

    moves: tuple[Move, ...]
    stopped: Refusal | None = None
    unplayed: str = ""
    """The rest of the line, from the move that was refused."""


class _Reading(NamedTuple):
    """The result of following some instructions: where they led, and why they stopped."""

    follower: Follower
    followed: int
    stopped: Refusal | None


def play_line(
    position: Position,
    text: str,
    *,
    moves_made: int = 0,
    autoplay: bool = False,
    dealt_up: Sequence[PlayStep] = (),
) -> Line:
    """Play until a move is refused. An unreadable line raises `InvalidMove` and plays nothing.

    The moves before a refusal must stand: otherwise `d wf` would be a free look at the stock.

    With `autoplay`, safe cards go up after each play, as after a tap. An instruction to send up
    one of those, or one of the deal's own in `dealt_up`, is skipped once. So there may be neither
    a move nor a refusal.
    """
    instructions = read_line(text)
    follower = Follower(position, autoplay=autoplay, dealt_up=dealt_up)
    if autoplay and sum(it.source == STOCK for it in instructions) == len(position.stock):
        # A line that wins as it is written needs no other reading.
        whole = _follow(follower, instructions, moves_made, moves_taken_cards=True)
        if whole.follower.position.layout.won and not whole.stopped:
            return Line(whole.follower.moves)
    done = 0
    for _, part in groupby(instructions, lambda instruction: instruction.source == STOCK):
        follower, followed, stopped = _best_reading(follower, list(part), moves_made)
        done += followed
        if stopped:
            return Line(follower.moves, stopped, write_instructions(instructions[done:]))
    return Line(follower.moves)


def write_line(position: Position, moves: Iterable[Move], *, autoplay: bool) -> str:
    """Legal moves as a line to paste whole, or to follow a word at a time.

    With `autoplay` it leaves out what the safe cards do. A move up then names its card, as in
    `2D-f`, wherever `8-f` could be mistaken for a safe card's and skipped.
    """
    if not autoplay:
        return write_moves(moves)
    needed = [move for move, _ in players_moves(position, moves)]
    follower, words = Follower(position, autoplay=True), []
    if not _can_wait(position, needed[:1]):
        for move in islice(safe_moves(position.layout), 1):
            words.append(write_card_up(position.layout, move.source))
            follower.play([move])
    # The deal's own safe cards may have come from any pile that the line hasn't yet played from.
    untouched = set(SOURCES if settled(position).layout.cards_up else ())
    for move in needed:
        unclear = move.source in untouched or follower.taken_from(move.source)
        named = unclear and move.target == FOUNDATION
        words.append(write_card_up(follower.position.layout, move.source) if named else str(move))
        untouched.discard(move.source)
        follower.play([move])
    return " ".join(words)


def check_limit(move: Move, moves_made: int) -> None:
    """Refuse moves between columns once a game is very long, so that every game ends."""
    if moves_made >= MOVE_LIMIT and move.between_columns:
        raise IllegalMove(
            "After {limit} moves, cards no longer move between columns. "
            "You can still draw, play the waste and send cards up.",
            limit=MOVE_LIMIT,
        )


def _can_wait(position: Position, first: list[Move]) -> bool:
    """Whether safe cards that are waiting may as well go up after the first move as before it."""
    try:
        early, late = settled(position).after_all(first), position.after_all(first)
    except IllegalMove:
        return False
    return bool(first) and settled(early) == settled(late)


def _best_reading(start: Follower, part: list[Instruction], moves_made: int) -> _Reading:
    """Follow some instructions as if they were taps. If that fails, try a second reading.

    The second lets them move cards that autoplay has already sent up. No part goes past a draw, so
    the choice of reading can't depend on the order of the stock.
    """
    as_taps = _follow(start, part, moves_made, moves_taken_cards=False)
    if not as_taps.stopped:
        return as_taps
    as_written = _follow(start, part, moves_made, moves_taken_cards=True)
    return as_taps if as_written.stopped else as_written


def _follow(
    start: Follower, instructions: list[Instruction], moves_made: int, *, moves_taken_cards: bool
) -> _Reading:
    follower = start.copy()
    for followed, instruction in enumerate(instructions):
        if follower.skip_sending_up(instruction):
            continue
        if moves_taken_cards and follower.skip_moving(instruction):
            continue
        layout = follower.position.layout
        try:
            play = resolve_play(layout, instruction)
            # A carry that starts within the limit is finished.
            check_limit(play.move, moves_made + len(follower.moves))
            follower.play(single_moves(layout, play))
        except (IllegalMove, AmbiguousMove) as refusal:
            where = Phrase("Stopped at “{typed}”.", typed=shortened(instruction.text))
            stopped = type(refusal)(Phrase.sentences(where, refusal.phrase))
            return _Reading(follower, followed, stopped)
    return _Reading(follower, len(instructions), None)
