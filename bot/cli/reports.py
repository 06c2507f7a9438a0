"""A review as the command line prints it."""

import json
from collections.abc import Iterator, Sequence

from solitaire.moves import Move, write_moves
from solitaire.solver import Review
from solitaire.solver.moments import Assessment


def review_as_json(moves: Sequence[Move], assessment: Assessment, hindsight: Review | None) -> str:
    found: dict[str, object] = {
        "moments": [
            {
                "move": moment.move,
                "played": str(moves[moment.move - 1]),
                "better": [str(move) for move in moment.better],
                "reason": moment.reason,
            }
            for moment in assessment.moments
        ]
    }
    if hindsight:
        found |= {"winnable_after": hindsight.winnable_after, "lost_by": hindsight.lost_by}
    return json.dumps(found)


def review_as_text(moves: Sequence[Move], assessment: Assessment, hindsight: Review | None) -> str:
    lines = list(_judgement(moves, assessment))
    if hindsight and assessment.short_win is None:
        lines += _hindsight(moves, hindsight)
    return "\n".join(lines)


def _judgement(moves: Sequence[Move], assessment: Assessment) -> Iterator[str]:
    decisions = len(assessment.decisions)
    yield f"Decisions as good as the fair player's: {assessment.matched} of {decisions}."
    for moment in assessment.moments:
        yield f"Move {moment.move}, {moves[moment.move - 1]}: {moment.reason}"
        yield f"  Better: {write_moves(moment.better)}"
    if not assessment.moments:
        yield "No decision looks costly."
        if assessment.blockers:
            yield f"In the way at the end: {' '.join(map(str, assessment.blockers))}."
    if assessment.short_win is not None:
        yield f"Won in {len(moves)} moves. The shortest win found takes {assessment.short_win}."


def _hindsight(moves: Sequence[Move], hindsight: Review) -> Iterator[str]:
    winnable, lost = hindsight.winnable_after, hindsight.lost_by
    if lost == 0:
        yield "Hindsight: it could never be won."
    elif winnable is None:
        proof = f" It was lost by move {lost}." if lost else ""
        yield f"Hindsight: no win was found, though there may be one.{proof}"
    else:
        when = f"after move {winnable}" if winnable else "at the start"
        if lost == winnable + 1:
            then = f", and move {lost}, {moves[winnable]}, lost it"
        else:
            then = f", and was lost by move {lost}" if lost else ""
        yield f"Hindsight: it could be won {when}{then}."
        yield f"  Winning line: {write_moves(hindsight.line)}"
