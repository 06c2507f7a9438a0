"""What pictures cost in CPU time and bytes. Run as `python -m bench.pictures`.

Times are CPU times, and each is the least of several rounds taken in turn, so the ratios hold on a
busy machine.
"""

import random
import statistics
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice

from PIL import Image

from render import Ending, Result, Scene, draw_chart, draw_replay, draw_table
from render.table import compose_table
from solitaire.deals import deal
from solitaire.moves import DRAW, FOUNDATION, Move
from solitaire.position import Position
from solitaire.steps import step

KIB = 1024
ROUNDS = 5
DEALS = range(1, 11)
SAMPLE_EVERY = 40
COLUMN_MOVES_ALLOWED = 2000


def random_game(number: int, column_moves: int) -> list[Scene]:
    """Seeded random play, with at most so many moves between columns."""
    position, pick = deal(number), random.Random(number).choice
    scenes = [Scene(position.layout, "Ranked")]
    while moves := [
        move for move in position.layout.legal_moves() if column_moves or not move.between_columns
    ]:
        move = pick(moves)
        column_moves -= move.between_columns
        scenes.append(scene_after(position, move))
        position = position.after(move)
    return [*scenes[:-1], replace(scenes[-1], ending=Ending.GAVE_UP)]


def scene_after(position: Position, move: Move) -> Scene:
    sent_up = (step(position.layout, move).card,) if move.target == FOUNDATION else ()
    return Scene(position.after(move).layout, "Ranked", (move,), sent_up=sent_up)


def game_of(moves: int) -> list[Scene]:
    """The first random game that lasts so many moves."""
    games = (random_game(number, moves) for number in range(1, 1000))
    return next(game for game in games if len(game) > moves)


def save_png(image: Image.Image, **options: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def cpu_ms(jobs: Sequence[Callable[[], object]]) -> float:
    start = time.process_time()
    for job in jobs:
        job()
    return (time.process_time() - start) * 1000 / len(jobs)


def report_tables(scenes: Sequence[Scene]) -> None:
    images = [compose_table(scene) for scene in scenes]
    hinted = [replace(scene, hint=next(scene.layout.legal_moves(), DRAW)) for scene in scenes]
    ways: dict[str, Iterable[Callable[[], object]]] = {
        "default RGB PNG, saving only": (partial(save_png, i.convert("RGB")) for i in images),
        "bare zlib level 1": (partial(zlib.compress, i.tobytes(), 1) for i in images),
        "Pillow's level 1, saving only": (partial(save_png, i, compress_level=1) for i in images),
        "compose_table": (partial(compose_table, scene) for scene in scenes),
        "draw_table": (partial(draw_table, scene) for scene in scenes),
        "draw_table with a hint": (partial(draw_table, scene) for scene in hinted),
    }
    jobs = [list(way) for way in ways.values()]
    rounds = [[cpu_ms(way) for way in jobs] for _ in range(ROUNDS)]
    times = list(map(min, *rounds))
    rgb, floor, *_ = times
    print(f"{f'A table, over {len(scenes)} positions':34}{'ms':>7}{'of RGB':>9}{'of zlib':>9}")
    for name, ms in zip(ways, times, strict=True):
        print(f"  {name:32}{ms:7.2f}{ms / rgb:9.2f}{ms / floor:9.2f}")
    sizes = [len(draw_table(scene)) / KIB for scene in scenes]
    print(f"  median {statistics.median(sizes):.0f} KiB, largest {max(sizes):.0f} KiB")


def report_once(name: str, draw: Callable[[], bytes]) -> None:
    start = time.process_time()
    size = len(draw())
    print(f"{name:34}{(time.process_time() - start) * 1000:7.0f} ms{size / KIB:8,.0f} KiB")


def main() -> None:
    report_once("The first table, with its sprites", partial(draw_table, Scene(deal(1).layout)))
    scenes = (scene for number in DEALS for scene in random_game(number, column_moves=100))
    report_tables(list(islice(scenes, 0, None, SAMPLE_EVERY)))
    for game in (game_of(300)[:301], game_of(COLUMN_MOVES_ALLOWED)):
        report_once(f"A replay of {len(game) - 1:,} moves", partial(draw_replay, game))
    results = [Result(number * 37 % 105, daily=number % 3 == 0) for number in range(60)]
    report_once("A chart of 60 games", partial(draw_chart, results))


if __name__ == "__main__":
    main()
