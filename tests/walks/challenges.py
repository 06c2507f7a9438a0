"""Visits every screen and refusal of challenges, in any language."""

from bot.chat.message import Button, Message
from bot.features.account import service as account
from bot.features.challenges import matches
from bot.features.challenges import service as challenges
from bot.features.play import lines
from bot.games import playing
from bot.games.users import User
from bot.kinds import Kind
from bot.languages import ENGLISH
from solitaire.moves import write_moves
from tests.support.challenges import (
    Card,
    add_spare,
    deal_challenge,
    make_challenge,
    post,
    puzzle_challenge,
)
from tests.support.puzzles import hard_puzzle
from tests.support.winning import moves_until

_CROWD = 11


async def walk(room):
    ann, bob, cy = map(room.player, ("Ann", "Bob", "Cy"))
    await _making(room, ann)
    await _calling_off(room, ann, bob, cy)
    await _between_two(room, ann, bob, cy)
    await _for_everyone(room, ann, bob, cy)
    await _crowds(room, ann, cy)


async def _making(room, ann):
    await ann.slash("challenge", player=ann.actor)
    await ann.slash(
        "challenge", player=room.server.add_member(room.env.create_user("Di", bot=True))
    )
    for game in ("puzzle", "deal"):
        for difficulty in ("gentle", "hard"):
            card = await post(ann, game=game, difficulty=difficulty)
    card.id = "unknown"
    await _tap(card, ann, "results", offered=False)


async def _calling_off(room, ann, bob, cy):
    card = await deal_challenge(ann, bob)
    for player, verb in [(cy, "accept"), (bob, "challenge-cancel"), (ann, "challenge-decline")]:
        await _tap(card, player, verb)
    await _tap(card, ann, "rematch", offered=False)
    await _tap(card, bob, "challenge-decline")
    await _tap(card, ann, "rematch", offered=False)
    await _tap(card, ann, "accept", offered=False)
    await _tap(await post(ann), ann, "challenge-cancel")
    await _tap(await post(ann), ann, "challenge-end")


async def _between_two(room, ann, bob, cy):
    card = await puzzle_challenge(ann, bob)
    await _play(card, _user(bob, "Bob"), hard_puzzle().solution)
    await _tap(card, bob, "accept")
    await _tap(card, ann, "challenge-cancel")
    await _tap(card, bob, "challenge-decline")
    await _tap(card, ann, "results")
    await _play(card, _user(ann, "Ann"))
    await _tap(card, ann, "results")
    await _tap(card, ann.at(room.server.create_text_channel("other")), "rematch", offered=False)
    await _tap(card, ann, "rematch")
    await _tap(card, bob, "rematch")
    await _tap(card, bob, "accept")

    card = await puzzle_challenge(ann, cy)
    await _play(card, _user(cy, "Cy"))
    await account.delete(room.services, _user(cy, "Cy"))
    for player, verb in [(ann, "accept"), (cy, "accept"), (ann, "results")]:
        await _tap(card, player, verb)

    alone = await deal_challenge(ann, bob)
    await _play(alone, _user(ann, "Ann"))
    room.clock.advance(days=2)
    await _tap(alone, ann, "results")

    for card in (await puzzle_challenge(ann, bob), await deal_challenge(ann, bob)):
        for user in (_user(ann, "Ann"), _user(bob, "Bob")):
            await _play(card, user)
        await _tap(card, ann, "results")
    await matches.rematch(
        room.services, _user(ann, "Ann"), card.id, ENGLISH
    )  # Its card is never posted.
    await _tap(card, bob, "rematch")


async def _for_everyone(room, ann, bob, cy):
    card = await deal_challenge(ann)
    for user in (_user(ann, "Ann"), _user(bob, "Bob")):
        await _play(card, user, write_moves(moves_until(1)))
    await _tap(card, bob, "accept")
    await challenges.accept(room.services, _user(cy, "Cy"), card.id)
    await _tap(card, bob, "challenge-end")
    await _tap(card, ann, "challenge-end")
    room.clock.advance(minutes=2)
    await _tap(card, cy, "accept")
    await room.run_jobs()
    onlooker = room.player("Di")
    await _tap(card, onlooker, "rematch")
    second = Card(room, ann.answer(await _tap(card, ann, "rematch")))
    await _tap(card, onlooker, "accept")
    for verb in ("challenge-cancel", "challenge-end"):
        await _tap(second, ann, verb)
    async with room.services.database.writing() as db:
        await matches.void_open(db, room.clock())
    await _tap(second, ann, "results")


async def _crowds(room, ann, cy):
    card = await deal_challenge(ann)
    crowd = [User(number, "Di") for number in range(1, _CROWD)]
    for user in crowd:
        await _play(card, user, write_moves(moves_until(1)))
    await _play(card, _user(cy, "Cy"))
    await _tap(card, cy, "results")
    await _tap(card, ann, "challenge-end")

    for user in crowd[: challenges.MOST_UNDER_WAY]:
        made = await make_challenge(room.services, _user(cy, "Cy"), Kind.CHALLENGE, None)
        await add_spare(room.services.database, Kind.CHALLENGE)
        await challenges.accept(room.services, user, made)
    await cy.slash("challenge")


def _user(player, name):
    return User(player.id, name, player.channel.id, player.room.server.id)


async def _play(card, user, line=None):
    """Play a line without the table, and give up unless it wins."""
    services = card.room.services
    table = await challenges.accept(services, user, card.id)
    if line:
        table = await lines.type_at_table(services, user, table.ref, line)
    if not table.outcome:
        await playing.give_up(services, user, table.ref)


async def _tap(card, player, verb, *, offered=True):
    """Tap a button. If the card doesn't offer it, it is on another message that has no words."""
    custom_id, message = f"{verb}:{card.id}", card.seen_by(player).message
    if not offered:
        channel = card.room.app.client.get_channel(player.channel.id)
        message = await channel.send(**Message("·", [[Button("·", custom_id)]]).to_send())
    await player.pause()
    return await player.actor.click(message, custom_id=custom_id)
