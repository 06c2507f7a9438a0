import pytest

from solitaire.deals import deal
from solitaire.solver.search.encoding import moves_along
from solitaire.solver.search.evaluation import all_costs, fair_traits
from solitaire.solver.search.states import Evaluator, explore
from solitaire.solver.search.weights import FAIR
from tests.support.positions import cards, position
from tests.support.solver_games import positions_along
from tests.support.winning import WINNING_MOVES, WON_DEAL


def evaluator_for(layout, move_cost=0):
    return Evaluator(all_costs(FAIR, fair_traits(layout))._replace(move_cost=move_cost))


def test_a_rating_kept_up_play_by_play_equals_one_worked_out_afresh():
    for start in positions_along(deal(WON_DEAL), WINNING_MOVES)[::8]:
        layout, evaluator = start.layout, evaluator_for(start.layout)
        for state in explore([evaluator.state(layout)], 40):
            reached = start.after_all(moves_along(state.trail, layout))
            assert evaluator.state(reached.layout).rating == state.rating


def test_a_state_taken_over_by_another_evaluator_is_rated_as_that_evaluator_would():
    layout = deal(WON_DEAL).after_all(WINNING_MOVES[:120]).layout
    other = evaluator_for(deal(WON_DEAL).layout)
    [adopted] = other.reevaluate([evaluator_for(layout).state(layout)])
    assert adopted.rating == other.state(layout).rating


def test_the_cost_of_moves_already_made_is_kept_by_the_next_evaluator():
    layout = position("KS 8H 7H", "9H", "", waste="6H").layout
    states = explore([evaluator_for(layout, move_cost=100).state(layout)], 40)
    adopted = evaluator_for(layout, move_cost=100).reevaluate(states)
    assert any(state.column_moves for state in states)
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
