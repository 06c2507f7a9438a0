"""Who won, lost or tied. The card, History and the records agree."""

from bot.features.challenges import matches, queries
from tests.support.challenges import Card, deal_challenge, record_of
from tests.support.winning import WON_DEAL


async def verdicts(player, *cards):
    room = player.room
    async with room.services.database.reading() as db:
        return await queries.verdicts(db, player.id, room.clock(), [it.id for it in cards])


async def test_equal_results_tie_everywhere_even_if_nobody_scored(room, ann, bob):
    for cards in (0, 1):
        card = await deal_challenge(ann, bob)
        await card.finish(ann, cards)
        await card.finish(bob, cards)
        await room.run_jobs()
        assert "A tie" in card.text
        assert await verdicts(ann, card) == {card.id: "tied"}
    assert await record_of(room, bob) == (0, 0, 2)
    assert await record_of(room, ann, bob) == (0, 0, 2)


async def test_a_verdict_is_against_the_best_of_the_others_once_it_has_closed(room, ann, bob):
    cy, crowd, alone = room.player("Cy"), await deal_challenge(ann), await deal_challenge(ann)
    for player, cards in [(ann, 2), (bob, 1), (cy, 0)]:
        await crowd.finish(player, cards)
    await alone.finish(ann, 1)
    assert await record_of(room, ann) == (0, 0, 0)
    room.clock.advance(hours=48)
    for player, verdict in [(ann, "won"), (bob, "lost"), (cy, "lost")]:
        judged = await verdicts(player, crowd, alone)
        assert judged == {crowd.id: verdict}
    assert await record_of(room, bob) == (0, 1, 0)
    assert await record_of(room, bob, cy) == (1, 0, 0)


async def test_a_void_round_has_no_winner_counts_nowhere_and_stays_secret(room, ann, bob):
    first = await deal_challenge(ann, bob)
    await first.finish(ann, 1)
    second = await Card(room, await (await first.finish(bob, 0)).tap("Rematch")).choose(WON_DEAL)
    await second.finish(bob, 2)
    await second.tap(ann, "Accept")
    async with room.services.database.writing() as db:
        assert await matches.void_open(db, room.clock()) == 1
    await room.run_jobs()
    assert second.text.endswith(
        "Wins: Ann 1 · Bob 0\nNo winner: the bot was restored from a backup."
    )
    assert await record_of(room, bob) == await record_of(room, bob, ann) == (0, 1, 0)
    assert (await bob.games())[0].closes_at > room.clock()
    room.clock.advance(days=2)
    await room.run_jobs()
    assert "has closed" not in room.sent()
    assert "Wins: Ann 1 · Bob 0" in Card(room, await second.tap(bob, "Rematch")).text
