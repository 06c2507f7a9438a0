"""The pages of `/help`."""

from enum import StrEnum

from bot.chat.ids import Id
from bot.chat.message import Button, Message
from bot.chat.start_buttons import ALL_GAMES, FIRST_STEPS


class Page(StrEnum):
    RULES = "rules"
    GAMES = "games"
    NOTATION = "notation"
    STRATEGY = "strategy"
    PRIVACY = "privacy"


_PAGES = {
    Page.RULES: """\
## Forty Thieves in a minute
**Send every card up** to the foundations, by suit from ace to king. Only the last card of a \
column moves, or the top of the waste.

**Tap a card's button.** Its colour says where it goes:
🟩 **up**, as in 3♣↑
🟦 **onto the next higher card of its suit**, as 7♥ on 8♥
⬜ **into an empty column**, which takes any card

With empty columns, one tap carries a run: J♠×3. **More…** has every other move. **Draw** buries \
the waste card under a new one, and you get one pass.

New here? **Learn** is five tiny lessons.""",
    Page.GAMES: """\
## Games
`/puzzle` Three minutes, nothing hidden, and up to three stars a day.
`/daily` A whole game, the same for everyone. One attempt, and it can be won.
`/challenge` The same cards as a friend.
`/play` A ranked game on a random deal. Most are lost, and each card up is still 500 points.
`/practice` Any deal, with hints and undo.

**Draw to next play** draws until there is a choice.
**All up** sends up all that can go, wise or not.
**Review** shows where a game turned.

Solve the puzzle or play the daily to keep your streak. `/table` brings back your game, and \
`/giveup` ends it. See also `/leaderboard`, `/stats` and `/settings`.""",
    Page.NOTATION: """\
## Typing moves
Use `/move` or **Type moves** to play many at once.
`3-7` or `37` column 3 to column 7
`w5` the waste card to column 5
`3f` or `3 up` column 3 to a foundation
`3e` column 3 to an empty column
`7h 8h` 7♥ onto 8♥, wherever they are
`js qs` the run that J♠ heads, onto Q♠
`7h`, `3` or `w` alone: up if it can go, or else onto a card
`d` draw, and `ddd` three times

String them together, as in `3f w5 d d` or `7h, 3, w 5`. If part of a line can't be read, nothing \
is played. Otherwise it plays until a move is illegal, and gives you back the rest.""",
    Page.STRATEGY: """\
## Strategy
**Empty a column early.** It is the only way to dig, or to shift a run. Pick the column that \
needs fewest moves, and refill it only with a card that can leave again or that frees another.

**Mind the twins.** Every card comes twice. When both can make a move, take the one that uncovers \
more. Don't bury a low card if its twin is buried too.

**Don't always send a card up.** It never comes back. Keep 5♥ down while the second 4♥ may need it \
to rest on, or when the other 5♥ needs that place to get out of your way.

**Settle the waste before you draw.** Low cards buried there lose games. A move between columns \
can wait until you've seen the next card, which is why a hint often says to draw.""",
    Page.PRIVACY: """\
## Privacy
Once you play or change a setting, I store your Discord ID, your display name and server \
nicknames, the servers where you use me and when you last did, your settings, and your games with \
their moves and times. I can't read your messages.

Others can see your name and results on leaderboards, challenges, daily posts and `/stats`. \
Your table is private unless you ask for a public one.

`/settings` can hide your name on global boards, export your data or delete it at once. The full \
policy is linked from my profile by whoever hosts me.""",
}
HELP_PAGE = Id[Page]("help-page")


def help_page(page: Page) -> Message:
    tabs = [Button(it.capitalize(), HELP_PAGE(it), enabled=it is not page) for it in Page]
    return Message(_PAGES[page], [tabs, ALL_GAMES if page is Page.GAMES else FIRST_STEPS])
