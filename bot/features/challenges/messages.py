"""A challenge's card, the reply that names its winner, and what a finished table says of it."""

from collections.abc import Iterator, Sequence

from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import MEDALS, Namer, countdown
from bot.features.challenges.cards import Card
from bot.kinds import Kind
from bot.languages import _, button_label, in_context, plural, say, speaking
from bot.store.records.challenges import Ending, Person, Result, Standing, Verdict, Wins
from solitaire.cards import ALL_CARDS
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty

ACCEPT = Id[str]("accept")
"""Any message may have this button. Only a card has `RESULTS`."""
RESULTS = Id[str]("results")
REMATCH = Id[str]("rematch")
CANCEL = Id[str]("challenge-cancel")
DECLINE = Id[str]("challenge-decline")
END_NOW = Id[str]("challenge-end")

CARD_ROWS = 10
"""With the longest names, more wouldn't fit in a message."""
_MOST_WINNERS_NAMED = 3
_GAMES = {
    (Kind.CHALLENGE_PUZZLE, Difficulty.GENTLE): Phrase("A gentle puzzle."),
    (Kind.CHALLENGE_PUZZLE, Difficulty.EASY): Phrase("An easy puzzle."),
    (Kind.CHALLENGE_PUZZLE, Difficulty.HARD): Phrase("A hard puzzle."),
    (Kind.CHALLENGE, Difficulty.GENTLE): Phrase("A gentle whole game."),
    (Kind.CHALLENGE, Difficulty.EASY): Phrase("An easy whole game."),
    (Kind.CHALLENGE, Difficulty.HARD): Phrase("A hard whole game."),
}
_HOW_TO_WIN = {
    Kind.CHALLENGE_PUZZLE: Phrase("Fewest tries wins, then fewest moves."),
    Kind.CHALLENGE: Phrase("Most cards up wins, then fewest moves."),
}
_NOBODY_SCORED = {
    Kind.CHALLENGE_PUZZLE: Phrase("🤝 **A tie:** nobody solved it."),
    Kind.CHALLENGE: Phrase("🤝 **A tie:** nobody sent a card up."),
}


def card_message(card: Card, name: Namer) -> Message:
    """Write the public card.

    A late second tap must do no harm. So no button moves while the card is open, and `Rematch`
    takes the place of `Cancel`, after which there is no rematch.
    """
    with speaking(card.language):
        rows = [_main_row(card), _early_endings(card), _rematch_row(card)]
        text, rival_id = _card_text(card, name), card.rival.id if card.rival else None
        return Message(text, [row for row in rows if row], public=True, pinged=rival_id)


def already_made(card: Card, name: Namer) -> Message:
    """Write a private copy of the newest round's card, for someone who asked for a rematch."""
    if card.posted:
        note = _("There is already a rematch.")
    else:
        note = _("Not posted? Tap Rematch again soon.")
    rows = [_main_row(card), _rematch_row(card)]
    return Message(f"{note}\n{_card_text(card, name)}", [row for row in rows if row])


def announcement(card: Card, name: Namer) -> Message:
    with speaking(card.language):
        closed = _("The challenge has closed.")
        return Message(f"⏰ {closed}\n{_verdict(card, name)}")


def missed(onward: Button) -> Message:
    """Answer someone who came too late for a round, with the way to the next."""
    return Message(_("That round closed before you joined. You can play the next one."), [[onward]])


def own_row(card: Card, standing: Standing, name: Namer) -> Message:
    return Message(_row(card, standing, name))


def table_standings(card: Card, player_id: int, name: Namer) -> str:
    """Write two short lines at most, since a finished table has few words to spare."""
    own = card.standing_of(player_id)
    finished = sum(it.place is not None for it in card.standings)
    if not card.closed:
        lines = (_place_so_far(own, finished), _who_ends(card, player_id, name))
        return "\n".join(filter(None, lines))
    if card.tally:
        return f"{_verdict(card, name)}\n{_tally(card.tally, name)}"
    if own and own.verdict is Verdict.LOST and not card.named:
        place = _("You are **#{place} of {players}**.", place=own.place, players=finished)
        return f"{_verdict(card, name)}\n{place}"
    return _verdict(card, name)


def _place_so_far(own: Standing | None, finished: int) -> str | None:
    if own is None or finished == 1:
        return _("You are the first to finish.")
    if own.place == 1 and not own.result.score:
        return None  # Everyone shares first place with nothing, which is no news.
    return _("You are **#{place} of {players}** so far.", place=own.place, players=finished)


def _who_ends(card: Card, player_id: int, name: Namer) -> str | None:
    if not (card.maker and card.can_end) or player_id in card.can_end:
        return None
    # Translators: End now is the button.
    return _("{name} can tap **End now**.", name=_called(card.maker, name))


def end_button(card: Card) -> Button:
    # Translators: It shares a row with Cancel or Share, and the two have 27 letters.
    return Button(button_label("End now"), END_NOW(card.id), enabled=card.ending is None)


def rematch_button(card: Card) -> Button:
    # Translators: It may share a row with Share, and the two have 27 letters.
    return Button(button_label("Rematch"), REMATCH(card.id), Style.primary)


def _main_row(card: Card) -> list[Button]:
    if card.can_be_accepted:
        # Translators: It shares a row with Results, and the two have 27 letters.
        play = Button(button_label("Accept"), ACCEPT(card.id), Style.primary)
    else:
        # Translators: It shares a row with Results, and the two have 27 letters.
        play = Button(button_label("My game"), ACCEPT(card.id), enabled=bool(card.standings))
    return [play, Button(button_label("Results"), RESULTS(card.id))]


def _rematch_row(card: Card) -> list[Button]:
    return [rematch_button(card)] if card.can_be_replayed else []


def _early_endings(card: Card) -> list[Button]:
    if not card.can_be_accepted or not (card.maker or card.round > 1):
        return []
    # Translators: It shares a row with Decline or End now, and the two have 27 letters.
    cancel = Button(button_label("Cancel"), CANCEL(card.id), enabled=not card.standings)
    if card.rival is None:
        return [cancel, end_button(card)]
    unanswered = card.standing_of(card.rival.id) is None
    return [cancel, Button(button_label("Decline"), DECLINE(card.id), enabled=unanswered)]


def _card_text(card: Card, name: Namer) -> str:
    lines = ["⚔️ " + _("**{title}: {sides}**", title=_title(card), sides=_sides(card, name))]
    if card.tally:
        lines.append(_tally(card.tally, name))
    if card.can_be_accepted:
        kind = card.terms.kind
        lines.append(say(Phrase.sentences(_GAMES[kind, card.terms.difficulty], _HOW_TO_WIN[kind])))
    else:
        lines.append(_verdict(card, name))
    if card.ending is not Ending.VOID and (card.standings or not card.named):
        lines += _rows(card, name)
    if not card.closed:
        lines.append(_closing(card))
    return "\n".join(lines)


def _title(card: Card) -> str:
    if card.round > 1:
        return _("Round {number}", number=card.round)
    return in_context("kind of game", "Challenge")


def _sides(card: Card, name: Namer) -> str:
    # Translators: It stands for a name in "Ann vs Bob", once that player has deleted their data.
    unknown = _("someone")
    maker = _called(card.maker, name) if card.maker else unknown
    if not card.named:
        return _("{maker} vs everyone", maker=maker)
    rival = _mention(card.rival) if card.rival else unknown
    return _("{maker} vs {rival}", maker=maker, rival=rival)


def _tally(tally: Sequence[Wins], name: Namer) -> str:
    leaders = " · ".join(f"{name(it.name)} **{say(it.wins)}**" for it in tally)
    # Translators: The rounds that each player has won, such as "Ann 2 · Bob 1".
    return _("Wins: {leaders}", leaders=leaders)


def _verdict(card: Card, name: Namer) -> str:
    if not card.winners:
        return _why_no_winner(card)
    if not card.standings[0].result.score:
        return say(_NOBODY_SCORED[card.terms.kind])
    if len(card.winners) > _MOST_WINNERS_NAMED:
        return plural(
            "🤝 **A tie between {count} player**",
            "🤝 **A tie between {count} players**",
            count=len(card.winners),
        )
    names = [_called(it, name) for it in card.winners]
    if len(names) > 1:
        return _("🤝 **A tie between {names}**", names=names)
    return _("🏆 **Winner: {name}**", name=names[0])


def _why_no_winner(card: Card) -> str:
    if card.ending is Ending.CANCELLED:
        return _("**This challenge was cancelled.**")
    if card.ending is Ending.DECLINED:
        return _("**This challenge was declined.**")
    if card.ending is Ending.VOID:
        return _("**No winner:** the bot was restored from a backup.")
    if card.abandoned:
        return _("**No winner:** a player has left.")
    if card.standings:
        return _("**No winner:** only one played.")
    return _("**No winner:** nobody played.")


def _rows(card: Card, name: Namer) -> Iterator[str]:
    listed = card.standings[:CARD_ROWS]
    yield from (_row(card, it, name) for it in listed)
    # Translators: Each follows a player's name, as in "Ann · yet to play".
    absent = _("did not play") if card.closed else _("yet to play")
    for person in card.absent[: CARD_ROWS - len(listed)]:
        yield f"▫️ {_called(person, name)} · {absent}"
    if (others := len(card.standings) + len(card.absent) - CARD_ROWS) > 0:
        # Translators: It ends a list of players.
        yield "-# " + plural("and {count} more", "and {count} more", count=others)


def _row(card: Card, standing: Standing, name: Namer) -> str:
    player, place, result = standing.player, standing.place, standing.result
    if place is None:
        # Translators: It follows a player's name, as in "Ann · playing".
        playing = _("playing")
        return f"⏳ {_called(player, name)} · {playing}"
    # Where nobody has scored, everyone shares first place, which is no lead.
    marks = MEDALS if result.score else {1: "▫️"}
    mark = marks.get(place, f"`{place:>2}`")
    write = _puzzle_result if card.terms.kind.rules.puzzle else _deal_result
    return f"{mark} {_called(player, name)} · {write(result)}"


def _deal_result(result: Result) -> str:
    cards = f"{result.score}/{ALL_CARDS}"
    if not result.score:
        # Translators: How many cards are on the foundations, such as "0/104".
        return _("**{cards}** up", cards=cards)
    # Translators: {cards} is such as "31/104". The last of them went up at move {number}.
    return _("**{cards}** up by move {number}", cards=cards, number=result.moves)


def _puzzle_result(result: Result) -> str:
    if not result.score:
        return _("not solved")
    tries = plural("{count} try", "{count} tries", count=result.tries)
    moves = plural("{count} move", "{count} moves", count=result.moves)
    return f"**{tries}**, {moves}"


def _closing(card: Card) -> str:
    closes = countdown(card.closes_at)
    if card.ending is Ending.NOTICE:
        # Translators: Discord fills in {when} with words such as "in 2 minutes".
        return _("⏰ **Finish your games: this ends {when}.**", when=closes)
    notes = [_when_it_closes(card, closes)]
    if card.standings:
        # Translators: {time} is the time of day at which the card was last brought up to date.
        notes.append(_("As of {time}", time=f"<t:{int(card.as_of.timestamp())}:T>"))
    elif card.round == 1:
        notes.append(_("Tables are private"))
    return "-# " + " · ".join(notes)


def _when_it_closes(card: Card, when: str) -> str:
    """Say what closes a challenge. Only a first round for everyone waits for the clock."""
    if card.named:
        # Translators: Discord fills in {when} with words such as "in 2 days".
        return _("Closes once both finish, or {when}", when=when)
    if card.round == 1:
        # Translators: Discord fills in {when} with words such as "in 2 days".
        return _("Closes {when}", when=when)
    if len(card.standings) + len(card.absent) > 1:
        # Translators: The players are listed above it. {when} is such as "in 2 days".
        return _("Closes once these players finish, or {when}", when=when)
    # Translators: Discord fills in {when} with words such as "in 2 days".
    return _("Closes once two players finish, or {when}", when=when)


def _called(person: Person, name: Namer) -> str:
    return _mention(person) if person.name is None else name(person.name)


def _mention(person: Person) -> str:
    return f"<@{person.id}>"
