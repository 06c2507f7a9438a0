"""Who won, lost or tied. The card, History and the records agree."""

from bot.features.challenges import service as challenges
from tests.support.challenges import deal_challenge, redraw_cards


async def test_equal_results_tie_everywhere_even_if_nobody_scored(room, ann, bob):
    for cards in (0, 1):
        card = await deal_challenge(ann, bob)
        await card.finish(ann, cards)
        await card.finish(bob, cards)
        await redraw_cards(room)
        assert "A tie" in card.text
        assert await challenges.verdicts(room.services, ann.id, [card.id]) == {card.id: "tied"}
    assert await challenges.record(room.services, bob.id) == (0, 0, 2)
    assert await challenges.head_to_head(room.services, ann.id, bob.id) == (0, 0, 2)


async def test_a_verdict_is_against_the_best_of_the_others_once_it_has_closed(room, ann, bob):
    cy, crowd, alone = room.player("Cy"), await deal_challenge(ann), await deal_challenge(ann)
    for player, cards in [(ann, 2), (bob, 1), (cy, 0)]:
        await crowd.finish(player, cards)
    await alone.finish(ann, 1)
    assert await challenges.record(room.services, ann.id) == (0, 0, 0)
    room.clock.advance(hours=48)
    for player, verdict in [(ann, "won"), (bob, "lost"), (cy, "lost")]:
        judged = await challenges.verdicts(room.services, player.id, [crowd.id, alone.id])
        assert judged == {crowd.id: verdict}
    assert await challenges.record(room.services, bob.id) == (0, 1, 0)
    assert await challenges.head_to_head(room.services, bob.id, cy.id) == (1, 0, 0)
