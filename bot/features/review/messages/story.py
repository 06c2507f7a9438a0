"""What a review says: its summary of a deal, and its words at each position of any game."""

from collections.abc import Iterator

from bot.chat.text import card_list, countdown, word_count
from bot.features.review.replays import Line, Replay
from bot.features.review.service import GameReview
from bot.languages import _, plural, say
from bot.store.records.games import Outcome
from solitaire.cards import ALL_CARDS
from solitaire.phrases import Phrase
from solitaire.solver.chance import percent
from solitaire.solver.moments import Assessment, Cause, Moment

_MOST_WORDS = 40
THE_END = Phrase("The end")


def highlights(review: GameReview) -> dict[int, Phrase]:
    """Give a title to each position that the review has more to say about, the weightiest first."""
    if review.win:
        return {review.win.start: Phrase("This lost it") if review.fatal else Phrase("A solution")}
    count = len(review.moments)
    return {
        moves: Phrase("Moment {number} of {total}", number=number, total=count)
        if count > 1
        else Phrase("Key moment")
        for number, moves in enumerate(review.moments, 1)
    }


def summary(review: GameReview, assessment: Assessment) -> str:
    """Say how a deal ended, and whether that was the player or the cards."""
    game = review.game
    if not game.table.acted:
        verdict = _("You made no move to review.")
    elif assessment.cause:
        verdict = say(Phrase.sentences(*_why_lost(game, assessment)))
    else:
        verdict = say(Phrase.sentences(*_how_won(game, assessment)))
    return "\n".join([say(ending(game)), verdict, *_small_print(review, game.start)])


def story(review: GameReview, moves: int) -> str:
    """Say what there is to say at one position."""
    game, win = review.game, review.win
    if moment := review.moments.get(moves):
        return _moment(review, moment)
    if win and win.start == moves:
        lines = [say(ending(game)), *_solution(review, win)]
    elif moves == game.end:
        lines = [say(ending(game)), *_progress(review)]
    else:
        lines = [say(_heading(position_name(game, moves))), say(what_was_played(game, moves))]
    return "\n".join([*lines, *_small_print(review, moves)])


def _heading(subject: Phrase) -> Phrase:
    # Translators: {subject} is "Move 12" or "Shared game".
    return Phrase("**Review · {subject}**", subject=subject)


def ending(game: Replay) -> Phrase:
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


def position_name(game: Replay, moves: int) -> Phrase:
    """Name a position, after the move that was made from it."""
    if moves == game.end:
        return THE_END
    return Phrase("Move {number}", number=game.counted(moves) + 1)


def what_was_played(game: Replay, moves: int) -> Phrase:
    play = game.play_after(moves)
    if game.table.kind.rules.shared:
        return Phrase("The move was: {play}.", play=play.full_name)
    if play.draws:
        return Phrase("You drew {card}.", card=game.layouts[moves + 1].waste[-1])
    return Phrase("You moved {play}.", play=play.full_name)


def fall(moment: Moment) -> Phrase:
    before, after = percent(moment.chance_before), percent(moment.chance_after)
    # Translators: What a move did to the chance of winning, as in "from 41% to 18%".
    return Phrase("from {before} to {after}", before=before, after=after)


def _why_lost(game: Replay, assessment: Assessment) -> Iterator[str]:
    proven = assessment.proven
    if proven.is_won(game.end):
        yield _("It could still be won.")
        return
    match assessment.cause:
        case Cause.STOPPED:
            yield _("The chance of winning was still {last}.", last=percent(assessment.chances[-1]))
        case Cause.MISTAKE if moment := assessment.key_moment:
            if moment.kept_win:
                yield _("A mistake made the win harder.")
            else:
                yield _("A mistake probably lost it.")
            # Translators: {fall} is "from 41% to 18%".
            yield _("Move {number} took the chance {fall}.", number=moment.move, fall=fall(moment))
        case Cause.SLIPS:
            yield _("No one move cost much, but small mistakes added up.")
        case _:
            yield _("It was the cards: the decisions cost little.")
    if game.table.difficulty or proven.is_won(game.start):
        yield _("A win existed.")


def _how_won(game: Replay, assessment: Assessment) -> Iterator[str]:
    yield plural(
        "{matched} of {count} decision cost nothing.",
        "{matched} of {count} decisions cost nothing.",
        count=len(assessment.decisions),
        matched=assessment.matched,
    )
    if (short := assessment.short_win or game.end) < game.end:
        yield plural(
            "A short win takes {count} move.", "A short win takes {count} moves.", count=short
        )
    else:
        yield _("I found no shorter win.")


def _moment(review: GameReview, moment: Moment) -> str:
    """Give as much of the reason as fits on the screen. The plan shows the rest.

    What fits is measured in English, so that every language says the same.
    """
    moves = moment.move - 1
    title = highlights(review)[moves]
    notes = [Phrase("It made the win harder.")] if moment.kept_win else []
    plan = Phrase("A better plan starts with {play}.", play=moment.plan[0].full_name)
    for reason in (
        moment.reason,
        Phrase.sentences(moment.reason.parts[0], plan),
        Phrase.sentences(what_was_played(review.game, moves), plan),
    ):
        if sum(map(word_count, [title, fall(moment), reason, *notes])) <= _MOST_WORDS:
            break
    lines = [_titled(title, fall(moment)), say(reason), *(f"-# {say(note)}" for note in notes)]
    return "\n".join(lines)


def _titled(title: Phrase, text: str) -> str:
    # Translators: A title such as "Key moment", and then whole sentences.
    return _("**{title}:** {text}", title=title, text=text)


def _solution(found: GameReview, win: Line) -> Iterator[str]:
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
        yield _("You made no move to review.")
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


def _progress(review: GameReview) -> Iterator[str]:
    """Say how far a game came. At a shared table, that isn't told as the reader's own doing."""
    if not review.game.table.kind.rules.shared:
        yield from _own_progress(review.game)
    if review.assessment and (blockers := review.assessment.blockers):
        yield _("Blocking the way: {cards}.", cards=card_list(blockers, ", "))


def _own_progress(game: Replay) -> Iterator[str]:
    up = game.table.layout.cards_up
    if not game.table.acted:
        yield _("You made no move to review.")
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


def _small_print(review: GameReview, moves: int) -> list[str]:
    game, table = review.game, review.game.table
    if table.secret and table.closes_at:
        when = countdown(table.closes_at)
        if game.is_puzzle:
            # Translators: {when} is a countdown, such as "in 3 hours".
            note = _("The solution opens {when}.", when=when)
        else:
            note = _("Wins and practice open {when}.", when=when)
    elif review.proven.is_lost(game.start):
        note = _("This deal can't be won.")
    elif review.proven.is_lost(moves) and review.can_go_on(moves):
        note = _("It can't be won from here.")
    else:
        return []
    return [f"-# {note}"]
