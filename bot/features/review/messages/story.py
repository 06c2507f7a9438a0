"""What a review says at each position of a game."""

from collections.abc import Iterator

from bot.chat.text import card_list, countdown, word_count
from bot.features.review.messages.words import position_name, what_was_played
from bot.features.review.replays import Line, Replay
from bot.features.review.service import GameReview, Hindsight
from bot.languages import _, plural, say
from bot.store.records.games import Outcome
from solitaire.cards import ALL_CARDS
from solitaire.phrases import Phrase
from solitaire.solver.moments import Assessment, Moment

_MOST_WORDS = 40


def highlights(review: GameReview) -> dict[int, Phrase]:
    """Give a title to each position that the review has more to say about, the weightiest first."""
    if review.solution and (win := review.solution.win):
        return {
            win.start: Phrase("This lost it") if review.solution.fatal else Phrase("A solution")
        }
    count = len(review.moments)
    return {
        moves: Phrase("Moment {number} of {total}", number=number, total=count)
        if count > 1
        else Phrase("Key moment")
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
    ending = [_ending(game)] if moves in (opening_position(review), game.end) else []
    if moment := review.moments.get(moves):
        return _moment(review, moment, ending)
    lines, solution = [*map(say, ending)], review.solution
    if solution and solution.win and solution.win.start == moves:
        lines += _solution(solution, solution.win)
    elif moves == game.end:
        lines += _summary(review)
    else:
        lines += [say(_heading(position_name(game, moves))), say(what_was_played(game, moves))]
    return "\n".join([*lines, *(f"-# {note}" for note in _small_print(review, moves))])


def _heading(subject: Phrase) -> Phrase:
    # Translators: {subject} is "Move 12" or "Shared game".
    return Phrase("**Review · {subject}**", subject=subject)


def _ending(game: Replay) -> Phrase:
    if game.table.kind.rules.shared:
        return _heading(game.table.kind.rules.title)
    match game.table.outcome:
        case Outcome.WON if game.is_puzzle:
            return Phrase.plural(
                "**Review:** you solved it in {count} move.",
                "**Review:** you solved it in {count} moves.",
                count=game.move_count,
            )
        case Outcome.WON:
            return Phrase.plural(
                "**Review:** you won in {count} move.",
                "**Review:** you won in {count} moves.",
                count=game.move_count,
            )
        case Outcome.DEAD:
            return Phrase("**Review:** you ran out of moves.")
        case Outcome.CLOSED:
            return Phrase("**Review:** time ran out.")
    return Phrase("**Review:** you gave up.")


def _moment(review: GameReview, moment: Moment, before: list[Phrase]) -> str:
    """Give as much of the reason as fits on the screen. The plan shows the rest.

    What fits is measured in English, so that every language says the same.
    """
    moves, reason = moment.move - 1, moment.reason
    title, notes = highlights(review)[moves], list(_moment_notes(review, moment))
    plan = Phrase("A better plan starts with {play}.", play=moment.plan[0].full_name)
    harm = reason.parts[0] if reason.parts else reason
    versions = [
        (reason, notes or [Phrase("My judgement, not proof.")]),
        (reason, notes),
        (Phrase.sentences(harm, plan), notes),
        (Phrase.sentences(what_was_played(review.game, moves), plan), notes),
    ]
    for why, after in versions:
        if sum(map(word_count, [*before, title, why, *after])) <= _MOST_WORDS:
            break
    lines = [*before, _titled(title, why)]
    return "\n".join([*map(say, lines), *(f"-# {say(note)}" for note in after)])


def _titled(title: Phrase, text: str) -> str:
    # Translators: A title such as "Key moment", and then whole sentences.
    return _("**{title}:** {text}", title=title, text=text)


def _moment_notes(review: GameReview, moment: Moment) -> Iterator[Phrase]:
    if review.is_lost(moment.move - 1):
        yield Phrase("The game was already lost, so this cost only points.")
    elif moment.gone:
        yield Phrase("The win looked gone already, so this cost only points.")
    elif moment.by_hindsight:
        yield Phrase("Only the stock's order makes this a mistake.")


def _solution(found: Hindsight, win: Line) -> Iterator[str]:
    game, count = found.game, win.length
    if found.fatal:
        yield _titled(Phrase("This lost it"), what_was_played(game, win.start))
        yield plural(
            "A win in {count} move starts with {play}.",
            "A win in {count} moves starts with {play}.",
            count=count,
            play=win.steps[0].play.full_name,
        )
    elif not game.table.acted:
        yield _nothing_to_review(game)
        yield plural(
            "Here is a solution in {count} move.",
            "Here is a solution in {count} moves.",
            count=count,
        )
    elif game.table.outcome is Outcome.WON:
        yield plural(
            "The solution that I found takes {count} move.",
            "The solution that I found takes {count} moves.",
            count=count,
        )
    elif win.start == game.end:
        yield plural(
            "It could still be won, in {count} move.",
            "It could still be won, in {count} moves.",
            count=count,
        )
    else:
        yield plural(
            "From here it could be won in {count} move. I found no win after this.",
            "From here it could be won in {count} moves. I found no win after this.",
            count=count,
        )


def _summary(review: GameReview) -> Iterator[str]:
    """A shared table's reader may have made none of its moves, so their play isn't judged."""
    game, assessment = review.game, review.assessment
    own = not game.table.kind.rules.shared
    if own:
        yield from _progress(game)
    if assessment and assessment.still_winnable:
        yield _("It could still be won.")
    if assessment and game.table.acted:
        if own:
            yield from _judgement(assessment, game)
        if assessment.blockers:
            yield _("Blocking the way: {cards}.", cards=card_list(assessment.blockers, ", "))


def _progress(game: Replay) -> Iterator[str]:
    up = game.table.layout.cards_up
    if not game.table.acted:
        yield _nothing_to_review(game)
    elif up < ALL_CARDS and game.is_puzzle:
        yield plural(
            "You had {count} card left.", "You had {count} cards left.", count=ALL_CARDS - up
        )
    elif 0 < up < ALL_CARDS:
        # Translators: The last of them went up at move {number}.
        yield plural(
            "You sent {count} card up by move {number}.",
            "You sent {count} cards up by move {number}.",
            count=up,
            number=game.move_count,
        )


def _nothing_to_review(game: Replay) -> str:
    if game.is_puzzle and game.table.undone:
        return _("You had started over, so there is no try to review.")
    return _("You made no move to review.")


def _judgement(assessment: Assessment, game: Replay) -> Iterator[str]:
    matched = plural(
        "{matched} of your {count} decision matched my best.",
        "{matched} of your {count} decisions matched my best.",
        count=len(assessment.decisions),
        matched=assessment.matched,
    )
    if (short := assessment.short_win) is not None:
        yield matched
        if short < game.end:
            yield plural(
                "A short win takes {count} move.", "A short win takes {count} moves.", count=short
            )
        else:
            yield _("I found no shorter win.")
    elif assessment.sound:
        yield _("Your play was sound, given what you could see.")
    elif not assessment.moments:
        yield _("There was too little play to judge.")
    elif assessment.key_moment is None:
        yield _("The mistakes that I found cost only points.")
    elif assessment.enough_play:
        yield matched


def _small_print(review: GameReview, moves: int) -> Iterator[str]:
    game, table = review.game, review.game.table
    if table.secret and table.closes_at:
        when = countdown(table.closes_at)
        if game.is_puzzle:
            # Translators: {when} is a countdown, such as "in 3 hours".
            yield _("The solution opens {when}.", when=when)
        else:
            yield _("Hindsight and practice open {when}.", when=when)
    elif review.is_lost(moves) and review.can_go_on(moves):
        yield _("It can't be won from here.")
    elif review.is_lost(game.start):
        yield _("This deal can't be won.")
