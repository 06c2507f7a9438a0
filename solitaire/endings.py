"""Whether a game is won, dead or still being played."""

from enum import StrEnum

from solitaire.layout import Layout

_SEARCH_LIMIT = 300


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    DEAD = "dead"


def status(layout: Layout) -> Status:
    if layout.won:
        return Status.WON
    return Status.DEAD if is_dead(layout) else Status.PLAYING


def is_dead(layout: Layout) -> bool:
    """Whether it is certain that no card can ever again leave the stock or the waste, or go up.

    The search is short. If it ends undecided the answer is no, so a live game is never ended.
    """
    if layout.stock or layout.won:
        return False
    seen, frontier = {layout.shape}, [layout]
    for current in frontier:
        moves = list(current.legal_moves())
        if len(seen) > _SEARCH_LIMIT or not all(move.between_columns for move in moves):
            return False
        for following in map(current.after, moves):
            if (shape := following.shape) not in seen:
                seen.add(shape)
                frontier.append(following)
    return True
