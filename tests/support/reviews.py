"""Finished games to look back on, and a way to read their reviews."""

from solitaire.moves import write_moves
from tests.support.winning import LOSING_LINE, WON_DEAL

PRIMARY = 1


async def given_up_after(player, moves):
    return await (await played(player, moves)).give_up()


async def played(player, moves, number=WON_DEAL):
    """A practice game of exactly these moves."""
    await player.slash("settings", autoplay=False)
    await player.slash("practice", deal=str(number))
    return await player.move(write_moves(moves))


async def lost(player, command="practice"):
    """A dead game, of practice or of the daily."""
    await player.slash(command, **({"deal": str(WON_DEAL)} if command == "practice" else {}))
    return await player.move(LOSING_LINE)


def main_buttons(screen):
    return [label for label, button in screen.buttons.items() if button["style"] == PRIMARY]


def word_count(screen):
    """The mark of small print is no word."""
    return len(screen.text.replace("-# ", "").split())


def described(screen):
    """The alt text of a screen's picture."""
    (picture,) = screen.message.attachments
    return picture.description


async def review_of(player):
    """The review of the player's newest game, if they have none under way."""
    game, *_ = await player.games()
    return await player.tap_id(f"review:{game.id}:{game.revision}")
