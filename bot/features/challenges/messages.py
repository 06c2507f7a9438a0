"""A challenge's card, the reply that names its winner, and what a finished table says of it."""

from collections.abc import Iterator, Sequence

import discord

from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import Namer, countdown, counted
from bot.features.challenges.service.cards import Card, Person, Standing
from bot.kinds import Kind
from bot.store.records.challenges import Ending, Result, Wins
from solitaire.cards import ALL_CARDS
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
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_GAMES = {
    (Kind.CHALLENGE_PUZZLE, Difficulty.GENTLE): "A gentle puzzle.",
    (Kind.CHALLENGE_PUZZLE, Difficulty.EASY): "An easy puzzle.",
    (Kind.CHALLENGE_PUZZLE, Difficulty.HARD): "A hard puzzle.",
    (Kind.CHALLENGE, Difficulty.GENTLE): "A gentle whole game.",
    (Kind.CHALLENGE, Difficulty.EASY): "An easy whole game.",
    (Kind.CHALLENGE, Difficulty.HARD): "A hard whole game.",
}
_HOW_TO_WIN = {
    Kind.CHALLENGE_PUZZLE: "Fewest tries wins, then fewest moves.",
    Kind.CHALLENGE: "Most cards up wins, then fewest moves.",
}
_NOBODY_SCORED = {
    Kind.CHALLENGE_PUZZLE: "🤝 **A tie:** nobody solved it.",
    Kind.CHALLENGE: "🤝 **A tie:** nobody sent a card up.",
}


def card_message(card: Card, name: Namer) -> Message:
    """Write the public card.

    A late second tap must do no harm. So no button moves while the card is open, and `Rematch`
    comes third in its row, where neither row had a button.
    """
    rows = [_main_row(card), _early_endings(card)]
    return Message(_card_text(card, name), [row for row in rows if row])


def already_made(card: Card, name: Namer) -> Message:
    """Write a private copy of the newest round's card, for someone who asked for a rematch."""
    where = "There is already a rematch." if card.posted else "Not posted? Tap Rematch again soon."
    return Message(f"{where}\n{_card_text(card, name)}", [_main_row(card)])


def announcement(card: Card, name: Namer) -> Message:
    return Message(f"⏰ The challenge has closed.\n{_verdict(card, name)}")


def own_row(card: Card, standing: Standing, name: Namer) -> Message:
    return Message(_row(card, standing, name))


def table_standings(card: Card, player_id: int, name: Namer) -> str:
    """Write two short lines at most, since a finished table has few words to spare."""
    own, entrants = card.standing_of(player_id), len(card.standings)
    if not card.closed:
        finished = sum(it.place is not None for it in card.standings)
        if own is None or finished == 1:
            return "You are the first to finish."
        return f"You are **#{own.place} of {finished:,}** so far."
    if card.tally:
        return f"{_verdict(card, name)}\n{_tally(card.tally, name)}"
    if own and own.place != 1 and not card.named:
        return f"{_verdict(card, name)}\nYou are **#{own.place} of {entrants:,}**."
    return _verdict(card, name)


def mentions(card: Card) -> discord.AllowedMentions:
    """An edit pings nobody, but it needs these too, or the card is no longer highlighted."""
    return discord.AllowedMentions(users=[discord.Object(card.rival.id)] if card.rival else False)


def _main_row(card: Card) -> list[Button]:
    row = [
        Button("Accept", ACCEPT(card.id), Style.primary)
        if card.can_be_accepted
        else Button("My game", ACCEPT(card.id), enabled=bool(card.standings)),
        Button("Results", RESULTS(card.id)),
    ]
    if card.can_be_replayed:
        row.append(Button("Rematch", REMATCH(card.id), Style.primary))
    return row


def _early_endings(card: Card) -> list[Button]:
    if not (card.can_be_accepted and card.maker):
        return []
    unanswered = all(it.player.id == card.maker.id for it in card.standings)
    return [
        Button("Cancel", CANCEL(card.id), enabled=unanswered),
        Button("Decline", DECLINE(card.id), enabled=unanswered)
        if card.named
        else Button("End now", END_NOW(card.id), enabled=card.ending is None),
    ]


def _card_text(card: Card, name: Namer) -> str:
    lines = [_heading(card, name)]
    if card.tally:
        lines.append(_tally(card.tally, name))
    if card.can_be_accepted:
        kind, difficulty, _ = card.terms
        lines.append(f"{_GAMES[kind, difficulty]} {_HOW_TO_WIN[kind]}")
    else:
        lines.append(_verdict(card, name))
    if card.standings:
        lines += _rows(card, name)
    if not card.closed:
        lines.append(_closing(card))
    return "\n".join(lines)


def _heading(card: Card, name: Namer) -> str:
    title = f"Round {card.round:,}" if card.round > 1 else "Challenge"
    maker = _called(card.maker, name) if card.maker else "someone"
    if not card.named:
        return f"⚔️ **{title}: {maker} vs everyone**"
    return f"⚔️ **{title}: {maker} vs {_mention(card.rival) if card.rival else 'someone'}**"


def _tally(tally: Sequence[Wins], name: Namer) -> str:
    leaders = " · ".join(f"{name(it.name)} **{it.wins:,}**" for it in tally)
    return f"Wins: {leaders}"


def _verdict(card: Card, name: Namer) -> str:
    if not card.winners:
        return _why_no_winner(card)
    if not card.standings[0].result.score:
        return _NOBODY_SCORED[card.terms.kind]
    if len(card.winners) > _MOST_WINNERS_NAMED:
        return f"🤝 **A tie between {len(card.winners):,} players**"
    *others, last = (_called(it, name) for it in card.winners)
    if others:
        return f"🤝 **A tie between {', '.join(others)} and {last}**"
    return f"🏆 **Winner: {last}**"


def _why_no_winner(card: Card) -> str:
    if card.ending is Ending.CANCELLED:
        return "**This challenge was cancelled.**"
    if card.ending is Ending.DECLINED:
        return "**This challenge was declined.**"
    if card.abandoned:
        return "**No winner:** a player has left."
    return "**No winner:** only one played." if card.standings else "**No winner:** nobody played."


def _rows(card: Card, name: Namer) -> Iterator[str]:
    listed = card.standings[:CARD_ROWS]
    yield from (_row(card, it, name) for it in listed)
    for person in card.absent[: CARD_ROWS - len(listed)]:
        yield f"▫️ {_called(person, name)} · {'did not play' if card.closed else 'yet to play'}"
    if (others := len(card.standings) + len(card.absent) - CARD_ROWS) > 0:
        yield f"-# and {others:,} more"


def _row(card: Card, standing: Standing, name: Namer) -> str:
    player, place, result = standing
    if place is None:
        return f"⏳ {_called(player, name)} · playing"
    mark = _MEDALS[place] if result.score and place in _MEDALS else f"`{place:>2}`"
    write = {Kind.CHALLENGE: _deal_result, Kind.CHALLENGE_PUZZLE: _puzzle_result}[card.terms.kind]
    return f"{mark} {_called(player, name)} · {write(result)}"


def _deal_result(result: Result) -> str:
    if not result.score:
        return f"**0/{ALL_CARDS}** up"
    return f"**{result.score}/{ALL_CARDS}** up in {counted(result.moves, 'move')}"


def _puzzle_result(result: Result) -> str:
    if not result.score:
        return "not solved"
    tries = "1 try" if result.tries == 1 else f"{result.tries:,} tries"
    return f"**{tries}**, {counted(result.moves, 'move')}"


def _closing(card: Card) -> str:
    closes = countdown(card.closes_at)
    if card.ending is Ending.NOTICE:
        return f"⏰ **Finish your games: this ends {closes}.**"
    if card.standings:
        return f"-# Closes {closes} · As of <t:{int(card.as_of.timestamp())}:T>"
    return f"-# Closes {closes} · Tables are private"


def _called(person: Person, name: Namer) -> str:
    return _mention(person) if person.name is None else name(person.name)


def _mention(person: Person) -> str:
    return f"<@{person.id}>"
