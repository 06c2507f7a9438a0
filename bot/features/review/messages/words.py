"""Names the positions and plays of a game."""

from bot.features.review.replays import Replay
from bot.languages import _, say
from solitaire.phrases import Phrase

THE_END = Phrase("The end")


def position_name(game: Replay, moves: int) -> Phrase:
    """A position is named after the move that was made from it."""
    if moves == game.end:
        return THE_END
    return Phrase("Move {number}", number=game.counted(moves) + 1)


def what_was_played(game: Replay, moves: int) -> Phrase:
    play = game.play_after(moves)
    if game.table.kind.rules.shared:
        return Phrase("The move was: {play}.", play=play.full_name)
    if play.draws:
        return Phrase("You drew {card}.", card=game.played[moves].card)
    return Phrase("You moved {play}.", play=play.full_name)


def fatal_move(game: Replay, moves: int) -> str:
    lost = _("Move {number} lost it.", number=game.counted(moves) + 1)
    return f"**{lost}** {say(what_was_played(game, moves))}"
