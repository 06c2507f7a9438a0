import random
from itertools import islice
from pathlib import Path

from solitaire.solver.search import weights
from solitaire.solver.search.evaluation import Weights
from tools.tune import source, tuned


def test_tuning_moves_a_weight_towards_what_scores_better_and_leaves_zeros_alone():
    def play(_opening, tried):
        return 100 - abs(tried.cards["in_waste"][0] - 200)

    start = Weights({"in_waste": (100, 0)}, empty_columns=())
    *_, last = islice(tuned(start, play, random.Random(1)), 200)
    assert last.cards["in_waste"][0] > 115
    assert last.cards["in_waste"][1] == 0


def test_the_tuner_writes_the_weights_file_as_it_stands():
    written = source({"solver": weights.SOLVER, "fair": weights.FAIR})
    assert written == Path(weights.__file__).read_text(encoding="utf-8")
