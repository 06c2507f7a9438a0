"""What a review says and shows at each position of a game."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import render
from bot.chat.text import card_list, countdown, counted, game_title, verbatim
from bot.features.review.messages.hindsight import win_length
from bot.features.review.messages.pictures import moves_shown, still
from bot.features.review.service import GameReview, Hindsight, Replay
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS
from solitaire.moves import DRAW, Move
from solitaire.solver.moments import Assessment
from solitaire.solver.plans import PlayStep

_PHONE_COLUMNS = 25
_JUDGEMENT = "-# My judgement of what you could see."


class Highlight(NamedTuple):
    """A position that the review has more to say about."""

    moves: int
    """How many were made before it."""
    title: str
    words: str
    better: tuple[Move, ...]


class Frame(NamedTuple):
    text: str
    position: render.Scene


def highlights(review: GameReview) -> list[Highlight]:
    """A whole game's moments, the costliest first, or where a puzzle's solution starts."""
    if review.hindsight:
        return list(_solution(review.hindsight, review.decisions))
    moments = review.assessment.moments if review.assessment else ()
    return [
        Highlight(
            moment.move - 1,
            f"Moment {number} of {len(moments)}" if len(moments) > 1 else "Key moment",
            f"{moment.reason}\n{_JUDGEMENT}",
            moment.better,
        )
        for number, moment in enumerate(moments, 1)
    ]


def frame(review: GameReview, moves: int) -> Frame:
    """The position after so many moves, with what the player did next."""
    game, table = review.game, review.game.table_after(moves)
    ended = moves == len(game.played)
    caption = position_name(game, moves)
    highlight = next((it for it in highlights(review) if it.moves == moves), None)
    lines = [f"**Review · {game_title(table.kind, table.day)}**"]
    if highlight:
        lines += [f"**{highlight.title}** · {caption}", highlight.words]
    elif ended:
        lines += _summary(review)
    else:
        lines.append(f"**{caption}:** you {what_was_played(game, moves)}.")
    if table.secret and table.closes_at:
        waiting = "The solution opens" if table.kind.rules.puzzle else "Hindsight and practice open"
        lines.append(f"-# {waiting} {countdown(table.closes_at)}.")
    played = None if ended else game.play_after(moves)
    return Frame(
        "\n".join(lines), still(table, caption, played, highlight.better if highlight else ())
    )


def position_name(game: Replay, moves: int) -> str:
    """A position goes by the move that was made from it."""
    if moves == len(game.played):
        return "The end"
    return f"Move {moves_shown(game.table_after(moves)) + 1}"


def what_was_played(game: Replay, moves: int) -> str:
    play = game.play_after(moves)
    if play.move == DRAW:
        return f"drew {game.played[moves].card}"
    step = PlayStep(game.layouts[moves], play)
    return f"{'sent' if step.goes_up else 'moved'} {step.cards_named}{step.origin} {step.where}"


def _result(game: Replay) -> str:
    table = game.table
    moves = counted(moves_shown(table), "move")
    if table.kind.rules.puzzle:
        left = f"{counted(ALL_CARDS - table.layout.cards_up, 'card')} left"
        return f"solved in {moves}" if table.outcome is Outcome.WON else left
    if table.outcome is Outcome.WON:
        return f"you won in {moves}"
    return f"{table.layout.cards_up} of {ALL_CARDS} cards up"


def _summary(review: GameReview) -> Iterator[str]:
    yield f"**The end:** {_result(review.game)}."
    if not review.decisions:
        yield "You made no decision to review."
    elif review.assessment:
        yield from _judged(review.assessment, review.game.table.moves_made)
        yield _JUDGEMENT


def _judged(assessment: Assessment, moves: int) -> Iterator[str]:
    decisions, short_win = counted(len(assessment.decisions), "decision"), assessment.short_win
    if short_win is None and not assessment.moments:
        yield "Your play was sound: no decision cost you much."
    else:
        yield f"{assessment.matched} of your {decisions} matched my best."
    if short_win is not None:
        shorter = f"A short win takes {counted(short_win, 'move')}."
        yield shorter if short_win < moves else "I found no shorter win."
    elif assessment.blockers:
        *others, last = assessment.blockers
        cards = f"{card_list(others, ', ')} and {last}" if others else last
        yield f"{cards} blocked cards that could have gone up."


def _solution(found: Hindsight, decisions: Sequence[int]) -> Iterator[Highlight]:
    game, moves, lost_by = found.game, found.review.winnable_after, found.review.lost_by
    if moves is None:
        return
    # Wrapped here, because a phone would break a move at its hyphen.
    line = verbatim(textwrap.fill(found.line, _PHONE_COLUMNS, break_on_hyphens=False))
    words = f"A win from here, in {counted(win_length(found, moves), 'move')}:\n{line}"
    next_decision = min((it for it in decisions if it > moves), default=len(game.played))
    if lost_by is not None and lost_by <= next_decision:
        title, words = "This lost it", f"You {what_was_played(game, moves)}.\n{words}"
    else:
        title = "A solution" if game.table.outcome is Outcome.WON else "Still winnable"
    yield Highlight(moves, title, words, found.review.line)
