"""A whole game as an animated picture."""

from collections.abc import Iterator, Sequence

from render.gif import Frame, encode_gif
from render.scene import Scene
from render.table import compose_table
from solitaire.moves import DRAW, FOUNDATION

UPLOAD_LIMIT = 10 * 2**20
MOST_FRAMES = 500
"""Twice the moves of a usual win. Nobody would watch more, and each takes time to draw."""

_USUAL_BYTES = 3 * 2**20
_USUAL_FRAMES = 301
"""A replay of up to this many frames is kept within `_USUAL_BYTES`, so that it loads quickly."""
_SHORTENING = 0.8
"""Frames further apart differ more, so more are dropped than the file's size alone suggests."""

_OPENING_MS = 1500
_ONTO_COLUMN_MS = 360
_DRAW_MS = 240
_UP_MS = 160
_ENDING_MS = 5000


def draw_replay(scenes: Sequence[Scene], max_bytes: int = UPLOAD_LIMIT) -> bytes:
    """An animated GIF with a frame for each scene, or for fewer if the game is too long.

    The last scene is always shown. `ValueError` if there is none, or it alone is too large.
    """
    count = min(len(scenes), MOST_FRAMES)
    budget = min(max_bytes, _USUAL_BYTES * max(count, _USUAL_FRAMES) // _USUAL_FRAMES)
    while count:
        gif = encode_gif(_frames(_chosen(scenes, count)))
        if len(gif) <= budget:
            return gif
        count = max(1, int(count * budget / len(gif) * _SHORTENING)) if count > 1 else 0
    raise ValueError(f"No replay of {len(scenes)} scenes fits in {max_bytes:,} bytes.")


def _chosen(scenes: Sequence[Scene], count: int) -> list[Scene]:
    """Choose `count` scenes, in order. Moves between columns are the first to be dropped."""
    *earlier, last = range(len(scenes))
    progress = [index for index in earlier if not _only_rearranges(scenes[index])]
    others = [index for index in earlier if _only_rearranges(scenes[index])]
    kept = _spread(progress, count - 1)
    kept += _spread(others, count - 1 - len(kept))
    return [scenes[index] for index in (*sorted(kept), last)]


def _only_rearranges(scene: Scene) -> bool:
    return bool(scene.last) and all(move.between_columns for move in scene.last)


def _spread(indices: list[int], most: int) -> list[int]:
    count = min(most, len(indices))
    return [indices[number * len(indices) // count] for number in range(count)]


def _frames(scenes: Sequence[Scene]) -> Iterator[Frame]:
    for scene in scenes[:-1]:
        yield Frame(compose_table(scene), _milliseconds(scene))
    yield Frame(compose_table(scenes[-1]), _ENDING_MS)


def _milliseconds(scene: Scene) -> int:
    """How long a frame shows: longest for a move onto a column, and least for a card going up."""
    if not scene.last:
        return _OPENING_MS
    move = scene.last[0]
    if move == DRAW:
        return _DRAW_MS
    return _UP_MS if move.target == FOUNDATION else _ONTO_COLUMN_MS
