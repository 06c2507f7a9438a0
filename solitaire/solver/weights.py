"""The weights of the evaluation. `python -m bench.tune` rewrites this file."""

from solitaire.solver.evaluation import Weights

# fmt: off
SOLVER = Weights(
    cards={
        #                    always   late   rank   king   near  wait1  wait2   twin  child parent
        "in_column":        (    57,    25,    21,    -4,     0,   -15,    14,    -9,   -41,    10),
        "out_of_sequence":  (   134,     3,    14,    28,    15,     3,     0,     9,     0,   -25),
        "blocked":          (     0,     0,   -57,     0,    11,    18,    40,     0,    14,     0),
        "buried":           (    -4,     6,   -64,     0,    20,   -26,   -15,    -6,     0,     0),
        "over_lower":       (    43,     0,    -4,     0,     0,     0,     0,     0,     0,     0),
        "exposed":          (     0,     0,    14,     0,    -2,    10,     0,    -3,   -49,   -35),
        "heads_column":     (    70,     0,    42,    18,     0,    43,   -51,     0,     0,   -70),
        "alone":            (     1,    63,   -44,     0,     0,     0,     0,     0,     0,     0),
        "in_waste":         (   312,    20,  -218,    21,    49,    18,   -34,     5,    66,    39),
        "waste_buried":     (     5,     0,     8,     0,     0,    -5,    -4,     0,     0,     0),
        "waste_top":        (    11,     0,    12,     0,   -45,    -8,     0,     0,     0,     4),
        "waste_over_lower": (    19,    -1,    91,     0,     0,     0,     0,     0,     0,     0),
        "waste_over_twin":  (   163,     0,   -59,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_child":   (   -52,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_parent":  (   -28,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "up_first":         (   -93,   -30,   -19,     0,     0,     0,     0,     0,     0,     0),
    },
    empty_columns=((-461, -112), (-179, -109), (-127, 0)),
)

FAIR = Weights(
    cards={
        #                    always   late   rank   king   near  wait1  wait2   twin  child parent
        "in_column":        (    91,    42,   -19,    -4,     0,    -7,     7,    -9,   -63,   -38),
        "out_of_sequence":  (   107,   -17,    34,    53,    40,    55,     0,    -5,     0,   -13),
        "blocked":          (     0,     0,   -73,     0,    41,   -56,    50,     0,    37,     0),
        "buried":           (     4,    17,   -59,     0,    17,   -22,   -14,   -10,     0,     0),
        "over_lower":       (    56,     0,    14,     0,     0,     0,     0,     0,     0,     0),
        "exposed":          (     0,     0,    56,     0,   -39,    56,     0,   -43,   -81,    24),
        "heads_column":     (    14,    50,    56,    17,     0,    69,   -30,     0,     0,   -40),
        "alone":            (   -17,    54,   -74,     0,     0,     0,     0,     0,     0,     0),
        "in_waste":         (   285,    86,   -75,    41,    99,     8,  -122,   -11,    58,    71),
        "waste_buried":     (     6,     0,    -3,     0,     0,     2,    13,     0,     0,     0),
        "waste_top":        (   -26,     0,   -37,     0,     2,   -15,     0,     0,     0,    -2),
        "waste_over_lower": (     4,   -30,   112,     0,     0,     0,     0,     0,     0,     0),
        "waste_over_twin":  (   128,     0,    43,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_child":   (   -72,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_parent":  (    40,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "up_first":         (   -32,    68,   -31,     0,     0,     0,     0,     0,     0,     0),
    },
    empty_columns=((-498, -80), (-226, -365), (-141, 0)),
)
