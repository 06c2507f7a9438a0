"""The pages of `/help`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from bot.chat import ids, start_buttons
from bot.chat.ids import Id
from bot.chat.message import Attachment, Menu, Message, Option, Row
from bot.languages import _, say
from solitaire.phrases import Phrase


class Page(StrEnum):
    START = "start"
    RULES = "rules"
    BUTTONS = "buttons"
    PUZZLES = "puzzles"
    GAMES = "games"
    NOTATION = "notation"
    STRATEGY = "strategy"
    PRIVACY = "privacy"


HELP_PAGE = Id[Page]("help-page")

_POLICY = Path(__file__).parents[3] / "docs/privacy.md"
"""The wheel holds it in the same place as a checkout does."""
_GAMES: dict[Page, list[Row]] = {
    Page.START: [start_buttons.FIRST_STEPS, [start_buttons.WINNABLE_DEAL]],
    Page.GAMES: [start_buttons.ALL_GAMES, [start_buttons.RANKED]],
    Page.PUZZLES: [start_buttons.FIRST_STEPS, [start_buttons.PRACTICE_PUZZLE]],
}
_NAMES = {
    Page.START: Phrase.in_context("help page", "Start here"),
    Page.RULES: Phrase.in_context("help page", "Rules"),
    Page.BUTTONS: Phrase.in_context("help page", "Buttons"),
    Page.PUZZLES: Phrase.in_context("help page", "Puzzles"),
    Page.GAMES: Phrase.in_context("help page", "Games"),
    Page.NOTATION: Phrase.in_context("help page", "Notation"),
    Page.STRATEGY: Phrase.in_context("help page", "Strategy"),
    Page.PRIVACY: Phrase.in_context("help page", "Privacy"),
}
_PAGES = {
    # Translators: The words in bold are the labels of the three buttons below.
    Page.START: Phrase("""\
## Forty Thieves
Solitaire with two decks: send every card up, by suit from ace to king.

**Learn** teaches it in five tiny lessons.
**Today's puzzle** takes three minutes.
**Play a winnable deal** starts a whole game that counts."""),
    # Translators: "Draw" and "Learn" are buttons' labels.
    Page.RULES: Phrase("""\
## Forty Thieves in a minute
**Send every card up** to the foundations, by suit from ace to king.

A column's last card can go **on the next higher of its suit**, as 7♥ on 8♥, or into an \
**empty column**.

**Draw** turns a card onto the **waste**, the pile whose top card you can play. You get one pass.

Cards that no other card needs go up by themselves.

New here? **Learn** is five tiny lessons."""),
    # Translators: "Skip", "All up" and "More…" are the labels of controls.
    Page.BUTTONS: Phrase("""\
## Buttons
The cards' buttons are columns 1 to 10, then the waste.
**Green** sends its card up. **Blue** puts it on a card. **Grey** puts it in an empty column. \
A faded card can't move.

A **run**, such as 9♥ 8♥ 7♥, moves at one tap if enough columns are empty.

**Skip** draws until there is a choice.
**All up** sends up all that can go, wise or not.
**More…** has every other move."""),
    Page.PUZZLES: Phrase("""\
## Puzzles
`/puzzle` takes three minutes, with nothing hidden.

**Tries cost stars:** three at the first try, two at the second, then one. The third try offers \
hints, which rank you lower.

**Par** is the fewest moves known to solve it.

A day counts for your **streak** if you make a move in today's puzzle or game. One missed day in \
seven is forgiven.

`/puzzle day` opens an earlier puzzle. It counts for medals, not streaks."""),
    Page.GAMES: Phrase("""\
## Games
`/puzzle` Today's puzzle, in three minutes.
`/daily` Today's game: one attempt, and it can be won.
`/play` A ranked game, at 500 points a card. Add `difficulty` for a winnable deal.
`/practice` Any deal, with hints and undo.
`/challenge` The same cards as a friend.
`/together` One table that everyone can tap.

`/table` brings back your game, and `/giveup` ends it. See also `/leaderboard`, `/stats` and \
`/settings`."""),
    # Translators: "Type moves" is a menu's option. Keep all that is between backticks as it is.
    Page.NOTATION: Phrase("""\
## Typing moves
Use `/move` or **Type moves**.
`3-7` column 3 to column 7
`w5` the waste to column 5
`3f` column 3 up
`3e` column 3 to an empty column
`7h 8h` 7♥, with its run, onto 8♥
`7h` wherever its button would put it
`d` draw, `ddd` three times

String them together: `3f w5 d d`. A line plays until a move is illegal, and gives you back the \
rest."""),
    Page.STRATEGY: Phrase("""\
## Strategy
**Empty a column early.** It is the only way to dig, or to shift a run.

**Mind the twins.** Every card comes twice. Move the one that uncovers more.

**Don't always send a card up.** It never comes back, and the second 4♥ may need 5♥ to rest on.

**Settle the waste before you draw.** Low cards buried there lose games. Moves between columns \
can often wait until you've seen the next card."""),
    Page.PRIVACY: Phrase("""\
## Privacy
Once you play or change a setting, I store your Discord ID and names, where and when you use me, \
your settings and your games. I can't read your messages.

Others see your name and results on leaderboards, challenges, daily posts and `/stats`. \
Your table is private unless you make it public.

`/settings` can hide your name on global boards, and export or delete your data."""),
}


def help_page(page: Page) -> Message:
    others = [Option(_NAMES[it], HELP_PAGE(it)) for it in Page if it is not page]
    games = _GAMES.get(page, [start_buttons.FIRST_STEPS, [start_buttons.GENTLE_DEAL]])
    return Message(say(_PAGES[page]), [*games, Menu(_("More help…"), ids.MENU("help"), others)])


def with_policy(page: Message, *, may_attach: bool) -> Message:
    """Add the whole privacy policy to its page, as a file that a phone can open."""
    if may_attach:
        note, file = _("The full policy is attached."), _POLICY.read_bytes()
        page = replace(page, attachment=Attachment("privacy-policy.txt", file))
    else:
        note = _("For the full policy, open this page in a DM.")
    return replace(page, text=f"{page.text} {note}")
