"""Names the positions and plays of a game."""

from bot.features.review.replays import Replay
from solitaire.phrases import Phrase
from solitaire.solver.chance import percent
from solitaire.solver.moments import Moment

THE_END = Phrase("The end")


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
