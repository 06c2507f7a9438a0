"""Names the positions and plays of a game."""

from bot.features.review.service.replays import Replay
from solitaire.solver.plans import PlayStep


def position_name(game: Replay, moves: int) -> str:
    """A position is named after the move that was made from it."""
    return "The end" if moves == game.end else f"Move {game.counted(moves) + 1}"


def play_name(play: PlayStep) -> str:
    """Name a play as the table does, such as "J♠ onto Q♠"."""
    return "a draw" if play.draws else f"{play.cards_named}{play.origin} {play.where}"


def what_was_played(game: Replay, moves: int) -> str:
    play = game.play_after(moves)
    if play.draws:
        return f"You drew {game.played[moves].card}."
    if play.goes_up:
        return f"You sent {play.cards_named}{play.origin} up."
    return f"You moved {play_name(play)}."
