"""Makes a double tap on a button that posts to the channel post once."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from bot.play.calendar import Clock
from solitaire.errors import Refusal

_REPEAT_AFTER = timedelta(minutes=1)


class Posted:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lately: dict[Hashable, datetime] = {}

    @contextmanager
    def once(self, *what: Hashable) -> Iterator[None]:
        """Refuse what was posted a moment ago. A post that fails may be tried again at once."""
        now = self._clock()
        # A post from the future means that the clock has been set back.
        self._lately = {
            key: at for key, at in self._lately.items() if at <= now < at + _REPEAT_AFTER
        }
        if what in self._lately:
            raise Refusal("You've just posted that here.")
        # Noted first, because a second tap may come while the post is being drawn or uploaded.
        self._lately[what] = now
        try:
            yield
        except BaseException:
            self._lately.pop(what, None)
            raise
