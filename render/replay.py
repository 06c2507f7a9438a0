"""A whole game as an animated picture."""

from collections.abc import Sequence

from render import gif
from render.scene import Scene
from render.table import compose_table

UPLOAD_LIMIT = 10 * 2**20
_MOST_FRAMES = 500


def draw_replay(scenes: Sequence[Scene], max_bytes: int = UPLOAD_LIMIT) -> bytes:
    shown = scenes[:: -(-len(scenes) // _MOST_FRAMES) * -1][::-1]
    first = compose_table(shown[0])
    parts, previous = [gif.header(first)], None
    for number, scene in enumerate(shown, 1):
        image = compose_table(scene)
        own = image.getpalette() != first.getpalette()
        parts.append(
            gif.frame(image, previous, 4000 if number == len(shown) else 300, own_palette=own)
        )
        previous = image
    return b"".join(parts) + gif.TRAILER
