"""The weights of the evaluation. `python -m tools.tune` rewrites this file."""

from solitaire.solver.search.evaluation import Weights

# fmt: off
SOLVER = Weights(
    cards={
        #                    always   late   rank   king   near  wait1  wait2   twin  child parent
        "in_column":        (    67,    46,    34,    -8,     0,   -17,    24,   -21,   -38,    12),
        "out_of_sequence":  (   133,    10,     6,    23,    22,   -12,     0,    18,     0,   -28),
        "blocked":          (     0,     0,   -36,     0,    11,     7,    46,     0,    22,     0),
        "buried":           (    -7,     5,   -75,     0,    23,   -26,   -13,   -10,     0,     0),
        "over_lower":       (    58,     0,   -34,     0,     0,     0,     0,     0,     0,     0),
        "exposed":          (     0,     0,    12,     0,    11,    22,     0,   -15,   -63,   -44),
        "heads_column":     (    87,    -9,    45,    28,     0,    48,   -53,     0,     0,   -80),
        "alone":            (    14,    84,   -50,     0,     0,     0,     0,     0,     0,     0),
        "in_waste":         (   341,    28,  -241,    37,    79,    -5,   -52,   -11,    82,    46),
        "waste_buried":     (     7,     0,     6,     0,     0,    -4,    -1,     0,     0,     0),
        "waste_top":        (    15,     0,    32,     0,   -54,    -6,     0,     0,     0,     2),
        "waste_over_lower": (    33,    13,   108,     0,     0,     0,     0,     0,     0,     0),
        "waste_over_twin":  (   190,     0,   -63,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_child":   (   -68,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_parent":  (   -43,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "up_first":         (  -102,   -22,    -7,     0,     0,     0,     0,     0,     0,     0),
    },
    empty_columns=((-465, -148), (-236, -174), (-130, 0)),
)

FAIR = Weights(
    cards={
        #                    always   late   rank   king   near  wait1  wait2   twin  child parent
        "in_column":        (   109,    52,     0,    18,     0,   -24,     7,   -18,   -50,   -44),
        "out_of_sequence":  (   117,   -20,     7,    70,    28,    93,     0,    16,     0,   -11),
        "blocked":          (     0,     0,   -91,     0,    44,   -36,    59,     0,    42,     0),
        "buried":           (    -6,    15,   -56,     0,    17,   -26,   -13,   -19,     0,     0),
        "over_lower":       (    61,     0,     1,     0,     0,     0,     0,     0,     0,     0),
        "exposed":          (     0,     0,    73,     0,   -24,    32,     0,   -50,   -95,     5),
        "heads_column":     (    50,    73,    96,    13,     0,    67,   -12,     0,     0,   -35),
        "alone":            (    -1,    56,   -31,     0,     0,     0,     0,     0,     0,     0),
        "in_waste":         (   290,    80,   -77,    26,   123,     6,  -134,    20,    73,    74),
        "waste_buried":     (     7,     0,    -1,     0,     0,     1,    12,     0,     0,     0),
        "waste_top":        (   -37,     0,   -42,     0,    -3,   -11,     0,     0,     0,     2),
        "waste_over_lower": (     7,     0,   127,     0,     0,     0,     0,     0,     0,     0),
        "waste_over_twin":  (   113,     0,    37,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_child":   (   -59,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "waste_on_parent":  (     2,     0,     0,     0,     0,     0,     0,     0,     0,     0),
        "up_first":         (   -52,    67,   -26,     0,     0,     0,     0,     0,     0,     0),
    },
    empty_columns=((-595, -51), (-275, -382), (-139, 0)),
)
