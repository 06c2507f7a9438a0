"""A challenge's card, and what a finished table says of its challenge."""

from collections.abc import Iterator
from dataclasses import replace

import discord

from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import Namer, countdown, counted
from bot.features.challenges.service.cards import Card, Person, Standing
from solitaire.cards import ALL_CARDS

ACCEPT = Id[str]("accept")
RESULTS = Id[str]("results")
REMATCH = Id[str]("rematch")

CARD_ROWS = 10
"""With the longest names, more wouldn't fit in a message."""
_TABLE_ROWS = 3
_MOST_WINNERS_NAMED = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PUZZLE = "The same three-minute puzzle for {}. Fewest tries wins, then fewest moves."
_DEAL = "The same whole game for {}, one attempt each. Most cards up wins, then fewest moves."


def card_message(card: Card, name: Namer) -> Message:
    """`Rematch` never takes the place of `Accept`, where a late second tap would land on it."""
    buttons = [
        Button("My game", ACCEPT(card.id))
        if card.closed
        else Button("Accept", ACCEPT(card.id), Style.primary),
        Button("Results", RESULTS(card.id)),
    ]
    if card.closed and not card.abandoned:
        buttons.append(Button("Rematch", REMATCH(card.id), Style.primary))
    return Message(card_text(card, name), [buttons])


def already_made(card: Card, name: Namer) -> Message:
    copy = card_message(card, name)
    where = (
        "The rematch is already in this chat."
        if card.posted
        else "The rematch is on its way. If it doesn't appear, tap Rematch again in ten seconds."
    )
    return replace(copy, text=f"{where}\n{copy.text}")


def card_text(card: Card, name: Namer) -> str:
    lines = [_heading(card, name)]
    if card.closed:
        lines.append(_verdict(card, name))
    else:
        terms = _PUZZLE if card.kind.rules.puzzle else _DEAL
        lines.append(terms.format("both" if card.named else "all"))
    if card.standings:
        lines += _rows(card, name, CARD_ROWS)
    return "\n".join([*lines, f"-# {' · '.join(_small_print(card))}"])


def own_standings(card: Card, player_id: int, name: Namer) -> str:
    """The top of the standings, and one player's place."""
    heading = _verdict(card, name) if card.closed else "**Standings so far**"
    return "\n".join([heading, *_rows(card, name, _TABLE_ROWS, player_id)])


def mentions(card: Card) -> discord.AllowedMentions:
    """An edit pings nobody, but it needs these too, or the card is no longer highlighted."""
    return discord.AllowedMentions(users=[discord.Object(card.rival.id)] if card.rival else False)


def _heading(card: Card, name: Namer) -> str:
    title = "Rematch" if card.rematch else "Challenge"
    maker = _called(card.maker, name) if card.maker else "someone"
    if not card.named:
        rival = "everyone"
    elif card.rival is None:
        rival = "someone"
    else:
        rival = _mention(card.rival)
    return f"⚔️ **{title}: {maker} vs {rival}**"


def _verdict(card: Card, name: Namer) -> str:
    winners = [_called(it, name) for it in card.winners]
    if len(winners) > _MOST_WINNERS_NAMED:
        return f"🤝 **A tie between {len(winners):,} players**"
    if len(winners) > 1:
        return f"🤝 **A tie between {', '.join(winners[:-1])} and {winners[-1]}**"
    if winners:
        return f"🏆 **Winner: {winners[0]}**"
    if card.abandoned:
        return "**No winner:** a player has left."
    if not card.standings:
        return "**No winner:** nobody played."
    heading = "🤝 **A tie:**" if len(card.standings) > 1 else "**No winner:**"
    return f"{heading} nobody {'solved it' if card.kind.rules.puzzle else 'sent a card up'}."


def _rows(card: Card, name: Namer, most: int, own_id: int | None = None) -> Iterator[str]:
    rest = card.standings[most:]
    own = [it for it in rest if it.player.id == own_id]
    yield from (_row(card, it, name) for it in [*card.standings[:most], *own])
    if others := len(rest) - len(own):
        yield f"-# and {others:,} more"
    for person in card.absent:
        yield f"▫️ {_called(person, name)} · {'did not play' if card.closed else 'yet to play'}"


def _row(card: Card, standing: Standing, name: Namer) -> str:
    player, place, (score, tries, moves) = standing
    if place is None:
        return f"⏳ {_called(player, name)} · playing"
    if not card.kind.rules.puzzle:
        result = f"**{score}/{ALL_CARDS}** up" + f" in {counted(moves, 'move')}" * bool(score)
    elif score:
        result = f"**{tries:,} {'try' if tries == 1 else 'tries'}**, {counted(moves, 'move')}"
    else:
        result = "not solved"
    mark = _MEDALS[place] if score and place in _MEDALS else f"`{place:>2}`"
    return f"{mark} {_called(player, name)} · {result}"


def _small_print(card: Card) -> Iterator[str]:
    if card.closed:
        yield "Closed"
        if card.number:
            yield f"{card.kind.rules.noun} {card.number}"
        return
    yield f"Closes {countdown(card.closes_at)}"
    if card.standings:
        yield f"As of <t:{int(card.as_of.timestamp())}:T>"
    else:
        yield f"{'Both' if card.named else 'All'} tap Accept to play in private"


def _called(person: Person, name: Namer) -> str:
    return _mention(person) if person.name is None else name(person.name)


def _mention(person: Person) -> str:
    return f"<@{person.id}>"
