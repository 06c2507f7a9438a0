"""What a position costs."""

from typing import NamedTuple


class Weights(NamedTuple):
    higher: int
    lower: int
    first_empty: int
    second_empty: int
    further_empty: int
    out_of_sequence: int
    over_lower: int
    depth: int
    run: int
    lone: int
    waste: int
    waste_low: int
    waste_over_lower: int
    waste_twins: int
    waste_sequence: int
