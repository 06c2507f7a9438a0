"""A review as the command line prints it."""

import json
from collections.abc import Iterator, Sequence

from solitaire.moves import Move, write_moves
from solitaire.solver import Review
from solitaire.solver.chance import percent
from solitaire.solver.moments import Assessment, Cause

_DECIMALS = 4
_CAUSES = {
    Cause.MISTAKE: "A mistake cost much of it.",
    Cause.SLIPS: "Small mistakes added up.",
    Cause.CARDS: "It was the cards: the decisions cost little.",
    Cause.STOPPED: "The game was left while it had a chance.",
    None: "The game was won.",
}


def review_as_json(moves: Sequence[Move], assessment: Assessment, hindsight: Review | None) -> str:
    found: dict[str, object] = {
        "moments": [
            {
                "move": moment.move,
                "played": str(moves[moment.move - 1]),
                "better": [str(move) for move in moment.better],
                "reason": moment.reason,
                "chance_before": round(moment.chance_before, _DECIMALS),
                "chance_after": round(moment.chance_after, _DECIMALS),
            }
            for moment in assessment.moments
        ],
        "chances": [round(chance, _DECIMALS) for chance in assessment.chances],
        "cause": assessment.cause,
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
    first, last = percent(assessment.chances[0]), percent(assessment.chances[-1])
    yield f"The chance of winning went from {first} to {last}. {_CAUSES[assessment.cause]}"
    yield f"Decisions that cost nothing: {assessment.matched} of {len(assessment.decisions)}."
    for moment in assessment.moments:
        fall = f"from {percent(moment.chance_before)} to {percent(moment.chance_after)}"
        yield f"Move {moment.move}, {moves[moment.move - 1]}, {fall}: {moment.reason}"
        yield f"  Better: {write_moves(moment.better)}"
        if moment.kept_win:
            yield "  It kept a win, but made it harder."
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
