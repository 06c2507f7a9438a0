"""Hints, reviews, sharing and replays."""

import io
import re

import pytest
from PIL import Image

from bot.chat.screens.reviewing import review_message
from bot.play import coaching, turns
from bot.play.visitors import Visitor
from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.solver import Review, Verdict, play_fair
from solitaire.steps import steps
from tests.winning import WINNING_MOVES, WON_DEAL, moves_until


async def practice_until(player, moves):
    await player.slash("settings", autoplay=False)
    await player.slash("practice", deal=str(WON_DEAL))
    return await player.move(write_moves(moves))


async def test_a_hint_is_marked_on_the_picture_and_on_one_button_and_plays_nothing(ann):
    table = await practice_until(ann, WINNING_MOVES[:110])
    before, picture = await ann.position(), table.file
    hinted = await table.tap("Hint")
    assert re.search(r"💡 \*\*Hint, .+:\*\* \w.+\.", hinted.text)
    assert hinted.file != picture
    assert await ann.position() == before
    (marked,) = [label for label, button in hinted.buttons.items() if button.get("emoji")]
    assert "💡" not in (await hinted.tap(marked)).text


async def test_an_easy_deal_is_one_that_the_fair_player_won(ann):
    table = await ann.slash("practice", difficulty="easy")
    assert "Easy for an expert" in table.text
    assert table.private
    assert play_fair(deal((await ann.games())[0].deal)).verdict is Verdict.WON


async def test_a_review_offers_a_line_that_wins_when_practised_from_there(ann):
    table = await practice_until(ann, WINNING_MOVES[:200])
    review = await (await table.give_up()).tap("Review")
    assert review.private
    assert "still winnable after move 200, where the game ended" in review.text
    await ann.slash("settings", autoplay=True)
    line = await review.tap("Winning line")
    copy = await line.tap("Practise from here")
    assert "200 moves" in copy.text
    assert "You won" in (await copy.type(line.message.content)).text


@pytest.mark.parametrize(
    ("winnable", "lost", "verdict"),
    [
        (1, 2, "still winnable after move 1. **Move 2, 3♥ onto 4♥, lost it.**"),
        (2, 3, "**Move 3, drawing 9♦, lost it.**"),
        (5, 12, "still winnable after move 5, and lost by move 12. I couldn't settle"),
        (0, None, "still winnable at the deal. After that I found no win, but couldn't prove"),
        (
            None,
            9,
            "I found no win from any point, even knowing the stock. There may be one. It was",
        ),
        (None, 0, "this deal can't be won"),
    ],
)
async def test_a_review_says_only_what_is_proven(room, ann, winnable, lost, verdict):
    await (await practice_until(ann, moves_until(1))).give_up()
    (game,) = await ann.games()
    table = await turns.look(room.house, Visitor(ann.id, "Ann"), game.id)
    found = Review(winnable, lost, () if winnable is None else WINNING_MOVES[winnable:])
    message = review_message(coaching.Reviewed(table, found, steps(deal(WON_DEAL), moves_until(1))))
    assert verdict in message.text
    assert ("lost it" in message.text) == ("lost it" in verdict)
    assert (message.rows[0][0].label == "Practise from here") == (winnable is not None)


async def test_share_posts_a_result_with_a_way_in_for_its_readers(ann, bob):
    card = await (await (await ann.score(31)).give_up()).tap("Share")
    assert not card.private
    assert card.text.splitlines() == [
        "**Forty Thieves · Daily 10 Mar** · Ann",
        "🟪⬛⬛⬛⬛⬛⬛⬛ ♠",
        "🟥⬛⬛⬛⬛⬛⬛⬛ ♥",
        "🟩🟩🟩⬛⬛⬛⬛⬛ ♣",
        "🟦🟦🟦🟦⬛⬛⬛⬛ ♦",
        f"**15,500** points · {len(moves_until(31))} moves · 🔥 1-day streak",
    ]
    table = await card.seen_by(bob).tap("Play the daily")
    assert table.private
    assert "63 in stock" in table.text


async def test_a_shared_practice_game_invites_readers_to_the_same_deal(ann, bob):
    await ann.slash("practice", deal=str(WON_DEAL))
    card = await (await practice_until(ann, WINNING_MOVES)).tap("Share")
    assert "🟪" * 8 in card.text
    assert f"Deal {WON_DEAL}" in (await card.seen_by(bob).tap("Play this deal")).text


async def test_a_replay_has_a_frame_for_the_deal_and_for_each_move(ann):
    ended = await (await practice_until(ann, moves_until(2))).give_up()
    film = Image.open(io.BytesIO((await ended.tap("Replay")).file))
    assert (film.format, film.n_frames) == ("GIF", 23)


async def test_help_has_short_pages_and_a_way_in_from_each(ann):
    page = await ann.slash("help")
    assert "in a minute" in page.text
    for tab, topic in [
        ("Games", "/daily"),
        ("Notation", "`3-7`"),
        ("Strategy", "twins"),
        ("Privacy", "delete"),
        ("Rules", "empty column"),
    ]:
        page = await page.tap(tab)
        assert topic in page.text
        assert len(page.text.split()) < 160
        assert "Today's puzzle" in page.buttons


async def test_a_double_tap_on_share_posts_once(room, ann):
    ended = await (await ann.slash("play")).give_up()
    assert [(await ended.tap("Share")).private for _ in range(2)] == [False, True]
    room.clock.advance(minutes=1)
    assert not (await ended.tap("Share")).private
