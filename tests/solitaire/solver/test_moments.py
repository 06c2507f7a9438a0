import pickle

from solitaire.deals import deal
from solitaire.lines import play_line
from solitaire.solver.moments import Assessment, assess
from tests.winning import LOSING_LINE, WON_DEAL


def test_a_careless_loss_has_three_moments_whose_better_moves_are_legal():
    opening = deal(WON_DEAL)
    moves = play_line(opening, LOSING_LINE).moves
    found = assess(opening, moves)
    assert len(found.moments) == 3
    for moment in found.moments:
        assert moment.move - 1 in found.decisions
        opening.after_all([*moves[: moment.move - 1], *moment.better])
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_game_with_no_move_has_nothing_to_judge():
    found = assess(deal(1), ())
    assert found == Assessment((), (), 0, found.blockers, None)
