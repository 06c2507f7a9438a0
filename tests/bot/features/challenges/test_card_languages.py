"""A card has one language, and what is private has its reader's."""

import pytest

from bot import languages
from bot.features.account import service as account
from bot.games.users import User
from bot.store.schema import servers
from bot.store.servers import set_language
from tests.support.challenges import Card, deal_challenge
from tests.support.languages import MARK, MARKED, unmarked_words


@pytest.fixture(autouse=True)
def _marked_can_be_stored(monkeypatch):
    monkeypatch.setitem(languages.LANGUAGES, MARKED.code, MARKED)


async def test_a_card_is_in_the_servers_language_and_a_private_copy_in_the_players(room, ann, bob):
    async with room.services.database.writing() as db:
        await set_language(db, room.server.id, "en")
    await account.settings(room.services, User(ann.id, "Ann"), language=MARKED.code)
    card = await deal_challenge(ann, bob)
    await card.finish(bob, 0)
    await card.tap(ann, "Results")
    assert MARK not in card.text
    await card.tap(ann, "Accept")
    room.clock.advance(days=2)
    await card.tap(bob, "Results")
    await card.tap(bob, "Rematch")
    assert f"Round{MARK} 2" in (await card.tap(ann, "Rematch")).text


async def test_a_card_and_its_reply_keep_the_language_of_the_posting(room, ann, bob):
    async def choose(code):
        async with room.services.database.writing() as db:
            await db.execute(servers.update().values(language=code))
        room.services.languages.forget(room.server.id)

    await room.app.roster.check()
    await choose(MARKED.code)
    card = await deal_challenge(ann, bob)
    for player in (ann, bob):
        await card.tap(player, f"Accept{MARK}")
    room.clock.advance(days=2)
    await choose(None)
    await room.run_jobs()
    await card.tap(bob, f"Results{MARK}")
    (reply,) = (it.content for it in room.channel.history() if it.content.startswith("⏰"))
    assert unmarked_words([card.text, reply], names=["Ann", "Bob"]) == []
    await choose(MARKED.code)
    assert f"Round{MARK} 2" in Card(room, await card.tap(bob, f"Rematch{MARK}")).text
