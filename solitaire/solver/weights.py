"""What each feature of a position costs. Written by `python -m bench.tune`."""

from solitaire.solver.evaluation import Weights

SOLVER = Weights(-23, -9, -93, 34, 28, 31, 15, 5, 8, -8, 61, 32, 18, 21, -1)
FAIR = Weights(-15, -20, -120, 98, -51, 21, 6, 10, 18, -28, 34, 10, 9, 11, -14)
