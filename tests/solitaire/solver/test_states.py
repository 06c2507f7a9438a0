import pytest

from solitaire.deals import deal
from solitaire.solver.evaluation import tariff
from solitaire.solver.states import Appraiser
from solitaire.solver.trails import moves_along
from solitaire.solver.traits import fair_outlook
from solitaire.solver.turn import explore
from solitaire.solver.weights import FAIR
from tests.positions import cards, position
from tests.solitaire.solver.games import positions_along
from tests.winning import WINNING_MOVES, WON_DEAL


def appraiser_for(layout, toll=0):
    return Appraiser(tariff(FAIR, fair_outlook(layout))._replace(toll=toll))


def test_a_rating_kept_up_play_by_play_equals_one_worked_out_afresh():
    for start in positions_along(deal(WON_DEAL), WINNING_MOVES)[::8]:
        layout, appraiser = start.layout, appraiser_for(start.layout)
        for state in explore([appraiser.state(layout)], 40):
            reached = start.after_all(moves_along(state.trail, layout))
            assert appraiser.state(reached.layout).rating == state.rating


def test_a_state_adopted_by_another_appraiser_is_rated_as_that_appraiser_would():
    layout = deal(WON_DEAL).after_all(WINNING_MOVES[:120]).layout
    other = appraiser_for(deal(WON_DEAL).layout)
    [adopted] = other.adopt([appraiser_for(layout).state(layout)])
    assert adopted.rating == other.state(layout).rating


def test_tolls_already_paid_are_not_forgotten_by_the_next_appraiser():
    layout = position("KS 8H 7H", "9H", "", waste="6H").layout
    states = explore([appraiser_for(layout, toll=100).state(layout)], 40)
    adopted = appraiser_for(layout, toll=100).adopt(states)
    assert any(state.tolls for state in states)
    assert [state.rating for state in adopted] == [state.rating for state in states]


@pytest.mark.parametrize(
    ("run", "empties", "moves"),
    [("8H 7H", 1, 3), ("8H 7H 6H", 2, 5), ("8H 7H 6H 5H", 2, 9), ("8H 7H 6H 5H", 3, 7)],
)
def test_a_run_moves_whole_by_way_of_empty_columns(run, empties, moves):
    start = position(f"KS {run}", "9H", *[""] * empties)
    line = moves_along((None, 0, 1, len(cards(run))), start.layout)
    assert start.after_all(line) == position("KS", f"9H {run}", *[""] * empties)
    assert len(line) == moves
