"""What pictures cost, and how readable the waste is. Run as `python -m bench.pictures`.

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

from bench.brief import miss_target, size
from render import Ending, PuzzleScore, Result, Scene, draw_chart, draw_replay, draw_table
from render.geometry import TABLE_SIZE, arrange
from render.table import compose_table
from solitaire.cards import KING, Card, Suit
from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, WASTE, Move
from solitaire.position import Position
from solitaire.solver import play_fair, play_plain

KIB = 1024
ROUNDS = size(5, 2)
DEALS = range(1, size(11, 2))
SAMPLE_EVERY = 40
COLUMN_MOVES_ALLOWED = size(2000, 300)
PUZZLE_CARDS = 48
PUZZLE_WASTE = 12
WASTE_DEALS = range(1, size(101, 3))
PHONE_WIDTH = 284
READABLE_WIDTH = 14
READABLE_SHARE = 0.95
LARGEST_TABLE = 80 * KIB
TABLES_APART = 10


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
    sent_up = position.layout.pile(move.source)[-1:] if move.target == FOUNDATION else ()
    return Scene(position.after(move).layout, "Ranked", (move,), sent_up=sent_up)


def puzzle_scene(seed: int) -> Scene:
    """As many cards as a puzzle starts with at most, taken off the foundations at random."""
    chance, ranks, cards = random.Random(seed), [KING] * 8, []
    for pile in chance.sample(range(8), PUZZLE_CARDS, counts=ranks):
        cards.append(Card(ranks[pile], Suit(pile // 2)))
        ranks[pile] -= 1
    chance.shuffle(cards)
    columns = tuple(tuple(cards[PUZZLE_WASTE + place :: len(COLUMNS)]) for place in COLUMNS)
    up = (rank for suit in Suit for rank in sorted(ranks[2 * suit : 2 * suit + 2], reverse=True))
    layout = Layout(columns, tuple(cards[:PUZZLE_WASTE]), tuple(up), stock=0)
    return Scene(layout, "Puzzle", pad=True, puzzle=PuzzleScore(attempt=1, par=24))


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
    with_pad = [replace(scene, pad=True) for scene in scenes]
    puzzles = [puzzle_scene(number) for number in range(len(scenes))]
    ways: dict[str, Iterable[Callable[[], object]]] = {
        "default RGB PNG, saving only": (partial(save_png, i.convert("RGB")) for i in images),
        "default palette PNG, saving only": (partial(save_png, i) for i in images),
        "bare zlib level 1": (partial(zlib.compress, i.tobytes(), 1) for i in images),
        "Pillow's level 1, saving only": (partial(save_png, i, compress_level=1) for i in images),
        "compose_table": (partial(compose_table, scene) for scene in scenes),
        "draw_table": (partial(draw_table, scene) for scene in scenes),
        "draw_table with a hint": (partial(draw_table, scene) for scene in hinted),
        "draw_table with the pad": (partial(draw_table, scene) for scene in with_pad),
        "draw_table of a puzzle": (partial(draw_table, scene) for scene in puzzles),
    }
    jobs = [list(way) for way in ways.values()]
    rounds = [[cpu_ms(way) for way in jobs] for _ in range(ROUNDS)]
    times = list(map(min, *rounds))
    rgb, palette, floor, *_ = times
    ratios = f"{'of RGB':>9}{'of palette':>12}{'of zlib':>9}"
    print(f"{f'A table, over {len(scenes)} positions':34}{'ms':>7}{ratios}")
    for name, ms in zip(ways, times, strict=True):
        print(f"  {name:32}{ms:7.2f}{ms / rgb:9.2f}{ms / palette:12.2f}{ms / floor:9.2f}")
    for name, files in {
        "default RGB PNG": (save_png(image.convert("RGB")) for image in images),
        "default palette PNG": map(save_png, images),
        "draw_table": map(draw_table, scenes),
        "draw_table with the pad": map(draw_table, with_pad),
        "draw_table of a puzzle": map(draw_table, puzzles),
    }.items():
        sizes = [len(file) / KIB for file in files]
        print(f"  {name:32}median {statistics.median(sizes):.0f} KiB, largest {max(sizes):.0f} KiB")


def report_waste(name: str, play: Callable[[Position], Sequence[Move]]) -> None:
    """How wide a phone shows the buried cards, in the positions of a player's games."""
    layouts = []
    for position in map(deal, WASTE_DEALS):
        for move in play(position):
            position = position.after(move)
            layouts.append(position.layout)
    buried = [arrange(it).piles[WASTE][0].box for it in layouts if len(it.waste) > 1]
    widths = [box.size.width * PHONE_WIDTH / TABLE_SIZE.width for box in buried]
    readable = sum(width >= READABLE_WIDTH for width in widths) / len(widths)
    largest = max(len(draw_table(Scene(it, "Ranked", pad=True))) for it in layouts[::TABLES_APART])
    print(
        f"The {name} player: buried cards are {READABLE_WIDTH} pixels wide in {readable:.1%} of "
        f"{len(widths):,} positions that have any. The largest table is {largest / KIB:.0f} KiB."
    )
    if readable < READABLE_SHARE or largest >= LARGEST_TABLE:
        miss_target(f"The targets are {READABLE_SHARE:.0%} and {LARGEST_TABLE // KIB} KiB.")


def report_once(name: str, draw: Callable[[], bytes]) -> None:
    start = time.process_time()
    length = len(draw())
    print(f"{name:34}{(time.process_time() - start) * 1000:7.0f} ms{length / KIB:8,.0f} KiB")


def main() -> None:
    report_once("The first table, with its sprites", partial(draw_table, Scene(deal(1).layout)))
    scenes = (scene for number in DEALS for scene in random_game(number, column_moves=100))
    report_tables(list(islice(scenes, 0, None, SAMPLE_EVERY)))
    for game in (game_of(300)[:301], game_of(COLUMN_MOVES_ALLOWED)):
        frames = [replace(scene, caption=f"Move {number}") for number, scene in enumerate(game)]
        report_once(f"A replay of {len(game) - 1:,} moves", partial(draw_replay, frames))
    results = [Result(number * 37 % 105, daily=number % 3 == 0) for number in range(60)]
    report_once("A chart of 60 games", partial(draw_chart, results))
    report_waste("fair", lambda position: play_fair(position).moves)
    report_waste("plain", lambda position: play_plain(position, seed=1).moves)


if __name__ == "__main__":
    main()
