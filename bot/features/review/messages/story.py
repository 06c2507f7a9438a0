"""What a review says at each position of a game."""

from collections.abc import Iterator

from bot.chat.text import card_list, countdown, counted
from bot.features.review.messages.words import play_name, position_name, what_was_played
from bot.features.review.service import GameReview, Hindsight
from bot.features.review.service.replays import Line, Replay
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS
from solitaire.solver.moments import Assessment, Moment

_MOST_WORDS = 40


def highlights(review: GameReview) -> dict[int, str]:
    """Give a title to each position that the review has more to say about, the weightiest first."""
    if review.solution and (win := review.solution.win):
        return {win.start: "This lost it" if review.solution.fatal else "A solution"}
    count = len(review.moments)
    return {
        moves: f"Moment {number} of {count}" if count > 1 else "Key moment"
        for number, moves in enumerate(review.moments, 1)
    }


def opening_position(review: GameReview) -> int:
    """Open where the win was most at stake, or at the end if it never was."""
    if review.assessment:
        key = review.assessment.key_moment
        return key.move - 1 if key else review.game.end
    return next(iter(highlights(review)), review.game.end)


def story(review: GameReview, moves: int) -> str:
    game = review.game
    lines = [_ending(game)] if moves in (opening_position(review), game.end) else []
    if moment := review.moments.get(moves):
        return _moment(review, moment, lines)
    solution = review.solution
    if solution and solution.win and solution.win.start == moves:
        lines += _solution(solution, solution.win)
    elif moves == game.end:
        lines += _summary(review)
    else:
        lines.append(f"**Review · {position_name(game, moves)}**\n{what_was_played(game, moves)}")
    return "\n".join([*lines, *_small_print(review, moves)])


def _ending(game: Replay) -> str:
    moves = counted(game.move_count, "move")
    match game.table.outcome:
        case Outcome.WON if game.is_puzzle:
            return f"**Review:** you solved it in {moves}."
        case Outcome.WON:
            return f"**Review:** you won in {moves}."
        case Outcome.DEAD:
            return "**Review:** you ran out of moves."
        case Outcome.CLOSED:
            return "**Review:** time ran out."
    return "**Review:** you gave up."


def _moment(review: GameReview, moment: Moment, before: list[str]) -> str:
    """Give as much of the reason as fits on the screen. The plan shows the rest."""
    moves = moment.move - 1
    title, notes = highlights(review)[moves], list(_moment_notes(review, moment))
    plan = f"A better plan starts with {play_name(moment.plan[0])}."
    first_sentence, _, _ = moment.reason.partition(". ")
    versions = [
        (moment.reason, notes or ["-# My judgement, not proof."]),
        (moment.reason, notes),
        (f"{first_sentence.removesuffix('.')}. {plan}", notes),
        (f"{what_was_played(review.game, moves)} {plan}", notes),
    ]
    texts = ["\n".join([*before, f"**{title}:** {why}", *after]) for why, after in versions]
    fitting = (text for text in texts if len(text.replace("-# ", "").split()) <= _MOST_WORDS)
    return next(fitting, texts[-1])


def _moment_notes(review: GameReview, moment: Moment) -> Iterator[str]:
    if review.is_lost(moment.move - 1):
        yield "-# The game was already lost, so this cost only points."
    elif moment.gone:
        yield "-# The win looked gone already, so this cost only points."
    elif moment.by_hindsight:
        yield "-# Only the stock's order makes this a mistake."


def _solution(found: Hindsight, win: Line) -> Iterator[str]:
    game, moves = found.game, counted(win.length, "move")
    if found.fatal:
        yield f"**This lost it:** {what_was_played(game, win.start)}"
        yield f"A win in {moves} starts with {play_name(win.steps[0].play)}."
    elif not game.table.acted:
        yield _nothing_to_review(game)
        yield f"Here is a solution in {moves}."
    elif game.table.outcome is Outcome.WON:
        yield f"The solution that I found takes {moves}."
    elif win.start == game.end:
        yield f"It could still be won, in {moves}."
    else:
        yield f"From here it could be won in {moves}. I found no win after this."


def _summary(review: GameReview) -> Iterator[str]:
    game, assessment = review.game, review.assessment
    cards_up = game.table.layout.cards_up
    if not game.table.acted:
        yield _nothing_to_review(game)
    elif cards_up < ALL_CARDS and game.is_puzzle:
        yield f"You had {counted(ALL_CARDS - cards_up, 'card')} left."
    elif 0 < cards_up < ALL_CARDS:
        yield f"You sent {counted(cards_up, 'card')} up in {counted(game.move_count, 'move')}."
    if assessment and assessment.still_winnable:
        yield "It could still be won."
    if assessment and game.table.acted:
        yield from _judgement(assessment, game)


def _nothing_to_review(game: Replay) -> str:
    if game.is_puzzle and game.table.undone:
        return "You had started over, so there is no try to review."
    return "You made no move to review."


def _judgement(assessment: Assessment, game: Replay) -> Iterator[str]:
    decisions = counted(len(assessment.decisions), "decision")
    matched = f"{assessment.matched} of your {decisions} matched my best."
    if assessment.short_win is not None:
        yield matched
        shorter = f"A short win takes {counted(assessment.short_win, 'move')}."
        yield shorter if assessment.short_win < game.end else "I found no shorter win."
    elif assessment.sound:
        yield "Your play was sound, given what you could see."
    elif not assessment.moments:
        yield "There was too little play to judge."
    elif assessment.key_moment is None:
        yield "The mistakes that I found cost only points."
    elif assessment.enough_play:
        yield matched
    if assessment.blockers:
        yield f"Blocking the way: {card_list(assessment.blockers, ', ')}."


def _small_print(review: GameReview, moves: int) -> Iterator[str]:
    game, table = review.game, review.game.table
    if table.secret and table.closes_at:
        when = countdown(table.closes_at)
        if game.is_puzzle:
            yield f"-# The solution opens {when}."
        else:
            yield f"-# Hindsight and practice open {when}."
    elif review.is_lost(moves) and review.can_go_on(moves):
        yield "-# It can't be won from here."
    elif review.is_lost(game.start):
        yield "-# This deal can't be won."
