"""Every screen of a shared table, and what it reads out."""

from bot.chat import ids
from bot.games import playing
from bot.games.users import User
from bot.games.view import GameRef
from solitaire.moves import DRAW


async def walk(room):
    ann, bob = room.player("Ann"), room.player("Bob")
    await ann.slash("together")
    table = await ann.slash("together", game="deal")
    bump = next(it for it in table.controls.values() if it.startswith(ids.BUMP.verb))
    ref = GameRef(bump.split(":")[1], 0)

    await bob.tap_id(ids.MOVE(ref, DRAW))
    await ann.tap_id(ids.MOVE(ref, DRAW))
    await playing.undo(room.services, User(bob.id, "Bob"), ref._replace(revision=1))
    ref = ref._replace(revision=2)
    await bob.tap_id(ids.MOVE(ref, DRAW))
    ref = ref._replace(revision=3)
    await bob.tap_id(ids.ASK_TO_GIVE_UP(ref))
    question = await ann.tap_id(ids.ASK_TO_GIVE_UP(ref))
    await question.tap(next(iter(question.buttons)))
    await bob.slash("settings", display="spoken")
    for topic in (0, 10, 11, 12, 24):
        await bob.tap_id(ids.READ_OUT(ref, topic))
    await bob.slash("settings", display="picture")
    for declared in (ids.BUMP, ids.ASK_TO_GIVE_UP, ids.GIVE_UP):
        await ann.tap_id(declared(ref))
    for player in (ann, bob):
        await player.tap_id(ids.SHARE_ANOTHER(ref))
