"""The one error handler: a refusal becomes a private reply, anything else a log entry too."""

import logging
from typing import NamedTuple

import aiohttp
import discord

from bot.chat import text
from bot.chat.failures import CLOSED_THREAD, Code
from bot.chat.message import Message
from bot.chat.start_buttons import ALL_GAMES, PRACTICE_PUZZLE, PUZZLE, RANKED
from bot.errors import NoAttempt, NoGame, NotJoined, NotYet
from bot.languages import _, say
from bot.store.errors import Overloaded, Unavailable
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

log = logging.getLogger(__name__)

_TOO_BUSY = Phrase("That was **not saved**, because I'm too busy just now.")
_NO_DATABASE = Phrase("That was **not saved**, because I can't use my database just now.")
_TRY_AGAIN = Phrase("Your game is as you last saw it. Please try again in a moment.")
# Translators: Name the permissions as Discord does in your language.
_NOT_ALLOWED = Phrase(
    "Discord won't let me show that here. Any move you made is saved: `/table` in another channel "
    "or in a DM with me shows it. A moderator can allow me View Channel, Send Messages, "
    "Embed Links and Attach Files here."
)
# Translators: "History" is a button's label.
_NO_UPLOADS = Phrase(
    "Discord is limiting uploads in this server, so I can't send that file here. It works in a DM "
    "with me: **History** in `/stats` has your replays, and `/settings` your export."
)
_APOLOGY = Phrase("Sorry, something went wrong on my side. `/table` shows your game as it stands.")
_FORBIDDEN = (Code.NO_ACCESS, Code.NO_PERMISSION, *CLOSED_THREAD)
_CANNOT_ANSWER: dict[int, str] = {
    Code.UNKNOWN_INTERACTION: "it came too late",
    Code.ALREADY_ACKNOWLEDGED: "it was already answered. Is a second copy of the bot running?",
    Code.UNKNOWN_WEBHOOK: "its token is unknown",
    Code.INVALID_WEBHOOK_TOKEN: "its token has expired",
    Code.TOO_MANY_FOLLOW_UPS: "it had too many follow-ups",
}


class Explanation(NamedTuple):
    result: str
    """How the metrics count it."""
    message: Message | None
    """What to tell the player, if they can still be told."""


def explain(error: Exception) -> Explanation:
    match error:
        case Refusal():
            games = [PRACTICE_PUZZLE] if isinstance(error, NoAttempt) else ALL_GAMES
            rows = [games, [RANKED]] if isinstance(error, NoGame) else []
            return Explanation("refused", Message(text.plain(say(error.phrase)), rows))
        case NotYet():
            return Explanation("refused", Message(_when_it_opens(error), [[PUZZLE]]))
        case NotJoined(link=link):
            why = _("I must be a member of this server. [Add me]({link}) first.", link=f"<{link}>")
            return Explanation("refused", Message(why))
        case Unavailable():
            log.error("%s", error)
            why = _TOO_BUSY if isinstance(error, Overloaded) else _NO_DATABASE
            return Explanation("not_saved", Message(say(Phrase.sentences(why, _TRY_AGAIN))))
        case discord.HTTPException(code=code) if code in _CANNOT_ANSWER:
            log.warning("Discord turned down an answer (%d): %s", code, _CANNOT_ANSWER[code])
            return Explanation("undelivered", None)
        case discord.HTTPException(code=code) if code in _FORBIDDEN:
            return Explanation("forbidden", Message(say(_NOT_ALLOWED)))
        case discord.HTTPException(code=Code.UPLOADS_LIMITED):
            return Explanation("forbidden", Message(say(_NO_UPLOADS)))
        case discord.DiscordServerError() | aiohttp.ClientError() | TimeoutError():
            # Only the kind of error: its text may hold a URL, and so an interaction's token.
            log.warning("Discord could not be reached (%s).", type(error).__name__)
            return Explanation("undelivered", Message(say(_APOLOGY)))
    log.error("A request failed.", exc_info=error)
    return Explanation("failed", Message(say(_APOLOGY)))


def _when_it_opens(wait: NotYet) -> str:
    when = text.moment(wait.closes_at)
    if wait.answer:
        return _("That day's puzzle hasn't closed yet. Its answer opens {when}.", when=when)
    return _(
        # Translators: {when} is a countdown and a time, such as "in 3 hours (01:00)".
        "That would give away a game that others can still play. "
        "It opens when that game closes, {when}.",
        when=when,
    )
