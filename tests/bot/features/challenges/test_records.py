"""What is left of challenges: head-to-head, History, the export, and nothing after a deletion."""

import json

from bot.features.account.service import forget_old_marks
from bot.store.schema import metadata
from tests.support.challenges import deal_challenge, post, puzzle_challenge
from tests.support.winning import WON_DEAL, moves_until


async def delete(player):
    settings = await player.slash("settings")
    await (await settings.tap("Delete my data")).tap("Yes, delete everything")


async def export(player):
    return await (await player.slash("settings")).tap("Export my data")


async def everything_stored(room):
    async with room.services.database.reading() as db:
        return str([list(await db.execute(table.select())) for table in metadata.sorted_tables])


async def test_stats_give_the_record_in_closed_challenges_that_both_played(room, ann, bob):
    assert "Head to head" not in (await ann.slash("stats", player=bob.actor)).text
    for anns, bobs in [(2, 1), (3, 1), (1, 2), (1, 1)]:
        card = await deal_challenge(ann, bob)
        await card.finish(ann, anns)
        await card.finish(bob, bobs)
    await (await deal_challenge(ann, bob)).finish(ann, 1)
    for_all = await deal_challenge(bob)
    await for_all.finish(ann, 2)
    await for_all.finish(bob, 1)
    assert "you **2**, them **1**, tied **1**" in (await ann.slash("stats", player=bob.actor)).text
    room.clock.advance(hours=48)
    assert "you **1**, them **3**, tied **1**" in (await bob.slash("stats", player=ann.actor)).text
    assert "Head to head" not in (await ann.slash("stats")).text


async def test_history_says_whom_a_challenge_was_against_and_resumes_it(room, ann, bob):
    await (await puzzle_challenge(bob)).solve(ann)
    await (await deal_challenge(bob, ann)).play(ann, 2)
    history = await (await ann.slash("stats")).tap("History")
    _, deal, details, puzzle, more = history.text.splitlines()
    assert "**Challenge** · ▶️ Unfinished · 1,000 points" in deal
    assert details.endswith("against Bob")
    assert "**Puzzle challenge** · 🏆 Solved" in puzzle
    assert "against" not in more
    assert "Draw" in (await history.tap(next(iter(history.options)))).buttons


async def test_an_export_has_ones_challenges_and_nothing_of_the_other_player(room, ann, bob):
    card = await deal_challenge(ann, bob)
    named_only = json.loads((await export(bob)).file)
    assert [(it["id"], it["role"]) for it in named_only["challenges"]] == [(card.id, "named")]
    await card.finish(ann, 1)
    file = (await export(ann)).file.decode()
    assert str(bob.id) not in file
    (game,), (challenge,) = json.loads(file)["games"], json.loads(file)["challenges"]
    assert (game["challenge"], game["deal"], challenge["role"]) == (card.id, None, "maker")
    assert (challenge["difficulty"], challenge["minutes_open"]) == ("easy", 2880)
    assert challenge["language"] == "en"
    assert (game["hinted"], game["late_for"]) == (False, None)
    await card.finish(bob, 1)
    assert json.loads((await export(ann)).file)["games"][0]["deal"] == str(WON_DEAL)


async def test_deleting_takes_one_off_the_card_and_leaves_the_others_game_whole(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 5)
    table = await card.play(bob, 2)
    await room.run_jobs()
    await delete(ann)
    await room.run_jobs()
    for shown in (card.text, await everything_stored(room)):
        assert "Ann" not in shown
        assert str(ann.id) not in shown
    assert "had your attempt" in (await card.tap(ann, "My game")).text
    table = await table.tap("Draw")
    assert (await bob.games())[0].history.moves[:-1] == moves_until(2)
    table = await table.give_up()
    assert "a player has left" in table.text
    assert "Rematch" not in table.buttons
    assert "has left" in (await bob.tap_id(f"rematch:{card.id}")).text


async def test_someone_who_was_only_named_can_delete_that(room, ann, bob):
    card = await post(ann, bob)
    await delete(bob)
    await room.run_jobs()
    assert str(bob.id) not in card.text + await everything_stored(room)
    assert "nothing stored" in (await export(bob)).text


async def test_a_closed_card_loses_a_deleted_winners_name(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 2)
    await card.finish(bob, 1)
    await room.run_jobs()
    await delete(ann)
    await room.run_jobs()
    assert "Ann" not in card.text
    assert "No winner" in card.text
    assert "Rematch" not in card.buttons


async def test_deleting_buys_no_second_attempt_and_its_mark_goes_after_closing(room, ann, bob):
    card, other = await deal_challenge(ann), await deal_challenge(ann)
    await card.play(bob, 1)
    await delete(bob)

    async def tidy_up(moment):
        for day in ("13", "14", "15"):
            await room.new_day(f"2026-03-{day}T12:00Z")
        await room.new_day(moment)
        await forget_old_marks(room.services)

    await tidy_up("2026-03-12T11:00Z")
    assert "had your attempt" in (await card.tap(bob, "Accept")).text
    assert "Draw" in (await other.tap(bob, "Accept")).buttons
    await tidy_up("2026-03-14T02:00Z")
    assert "has closed" in (await card.tap(bob, "Accept")).text
