"""What a play is called on a control. Each label can be pasted back as a typed move."""

from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, Move, place_code
from solitaire.plays import Play, head

HINT_MARK = "💡"


def run_name(layout: Layout, play: Play) -> str:
    """Such as `7♥`, or `J♠×3` for a run by its highest card."""
    return f"{head(layout, play)}×{play.cards}" if play.cards > 1 else str(head(layout, play))


def play_label(layout: Layout, play: Play) -> str:
    """Such as `3: 7♥→8♥`. With its place first, a card is plain even if the suits don't show."""
    if play.target == FOUNDATION:
        where = " up"
    elif not (column := layout.columns[play.target]):
        where = "→empty"
    else:
        twins = sum(other[-1:] == column[-1:] for other in layout.columns) > 1
        where = f"→{column[-1]} ({place_code(play.target)})" if twins else f"→{column[-1]}"
    return f"{place_code(play.source).upper()}: {run_name(layout, play)}{where}"


def move_label(layout: Layout, move: Move) -> str:
    return play_label(layout, Play(*move))
