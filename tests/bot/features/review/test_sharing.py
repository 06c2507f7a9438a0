"""`Share`, `Replay` and posting a replay."""

import io
import re
from datetime import date

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import render
from bot.chat.failures import Code
from bot.chat.text import game_title
from bot.features.review.messages.sharing import result_card
from bot.features.review.replays import Replay
from bot.kinds import Kind
from bot.languages import ENGLISH
from solitaire.cards import KING
from solitaire.deals import deal
from solitaire.history import History
from solitaire.moves import DRAW
from tests.support.challenges import deal_challenge
from tests.support.languages import MARK, MARKED
from tests.support.reviews import given_up_after, main_buttons, played, review_of, word_count
from tests.support.tables import table_of
from tests.support.winning import WINNING_MOVES, WON_DEAL, moves_until


async def test_share_posts_a_result_with_a_way_in_for_its_readers(ann, bob):
    card = await (await (await ann.score(31)).give_up()).tap("Share")
    assert not card.private
    assert card.text.splitlines() == [
        f"**Forty Thieves · {game_title(Kind.DAILY, date(2026, 3, 10))}** · Ann",
        "🟪⬛⬛⬛⬛⬛⬛⬛⬛⬛ ♠",
        "🟥🟥🟥⬛⬛⬛⬛⬛⬛⬛ ♥",
        "🟩🟩🟩🟩⬛⬛⬛⬛⬛⬛ ♣",
        "🟦🟦🟦🟦🟦⬛⬛⬛⬛⬛ ♦",
        f"**15,500** points in {len(moves_until(31))} moves",
        "🔥 1-day streak",
    ]
    assert word_count(card) <= 40
    (button,) = card.buttons
    assert (await card.seen_by(bob).tap(button)).private
    assert [game.kind for game in await bob.games()] == [Kind.DAILY]


async def test_a_board_a_share_a_replay_and_a_review_say_when_the_last_card_went_up(ann):
    await ann.score(2)
    table = await (await ann.move("ddd")).give_up()
    card = await table.tap("Share")
    (row,) = (await ann.slash("leaderboard", board="daily")).board_rows
    replay = await (await review_of(ann)).tap("Replay")
    review = await (await review_of(ann)).tap("The end")
    assert "25 moves" in table.picture
    for text in (row, card.text, review.text, replay.text):
        assert re.findall(r"\d+ moves|by move \d+", text) == ["by move 22"]


async def test_an_old_dailys_share_has_its_own_streak_and_says_what_each_button_opens(
    room, ann, bob
):
    await ann.score(1)
    await room.new_day("2026-03-11T12:00Z", 1)
    old = await (await (await ann.slash("daily")).tap("Draw")).give_up()
    for day in (12, 13):
        await room.new_day(f"2026-03-{day}T12:00Z")
        await ann.score(1)
    card = (await old.tap("Share")).seen_by(bob)
    assert "2-day streak" in card.text
    for label in card.buttons:
        await card.tap(label)
    assert {(it.kind, it.deal, it.day.day, it.late_for) for it in await bob.games()} == {
        (Kind.PRACTICE, 1, 13, date(2026, 3, 11)),
        (Kind.DAILY, WON_DEAL, 13, None),
    }


async def test_a_shared_ranked_game_offers_its_deal_as_practice(ann, bob):
    card = await (await (await ann.slash("play")).give_up()).tap("Share")
    assert main_buttons(card) == ["Practise this deal"]
    assert (await card.seen_by(bob).tap("Practise this deal")).private
    (shared,), (copy,) = await ann.games(), await bob.games()
    assert (copy.deal, copy.kind) == (shared.deal, "practice")
    assert str(shared.deal) not in card.text


async def test_a_shared_practice_game_invites_readers_to_the_same_deal(ann, bob):
    card = await (await played(ann, WINNING_MOVES)).tap("Share")
    assert "⬛" not in card.text
    await card.seen_by(bob).tap("Play this deal")
    assert [game.deal for game in await bob.games()] == [WON_DEAL]


async def test_a_shared_result_leads_to_its_challenge_while_that_is_open(room, ann, bob):
    challenge = await deal_challenge(ann)
    ended = await challenge.finish(ann, 1)
    await (await ended.tap("Share")).seen_by(bob).tap("Accept the challenge")
    assert [game.challenge_id for game in await bob.games()] == [challenge.id]
    room.clock.advance(days=8)
    assert list((await ended.tap("Share")).buttons) == ["Practise this deal"]


async def test_a_result_of_a_challenge_between_two_does_not_invite_others_to_it(ann, bob):
    ended = await (await deal_challenge(ann, bob)).finish(ann, 1)
    assert list((await ended.tap("Share")).buttons) == ["Ranked game"]


async def test_what_is_posted_is_in_the_servers_language_and_the_rest_in_the_players(
    room, ann, monkeypatch
):
    ended = await given_up_after(ann, moves_until(1))
    review = await ended.tap("Review")

    async def of_player(*_):
        return MARKED

    async def of_server(*_):
        return ENGLISH

    monkeypatch.setattr(room.services.languages, "of_player", of_player)
    monkeypatch.setattr(room.services.languages, "of_server", of_server)
    replay = await review.tap("Replay")
    (post,) = replay.buttons
    posted, card = await replay.tap(post), await ended.tap("Share")
    assert (MARK in replay.text, posted.file == replay.file) == (True, False)
    assert MARK not in "".join(
        [posted.text, posted.picture, *posted.buttons, card.text, *card.buttons]
    )


def card_of(layout, **changes):
    return result_card(Replay(table_of(layout, **changes), History(), (layout,)), "Ann", 0)


def bars(foundations):
    return card_of(deal(1).layout._replace(foundations=tuple(foundations))).text.splitlines()[1:5]


@given(st.permutations([foundation for foundation in range(8) for _ in range(KING)]))
def test_13_cards_never_look_like_22_and_only_a_finished_suit_fills_its_bar(order):
    def after(cards):
        return bars(order[:cards].count(foundation) for foundation in range(8))

    assert after(13) != after(22)
    assert "".join(after(103)).count("⬛") == 1


def test_an_open_challenges_share_does_not_even_say_which_suits_came_up():
    layouts = (deal(1).layout._replace(foundations=it) for it in [(9, *[0] * 7), (*[0] * 6, 5, 4)])
    one, other = (card_of(it, kind=Kind.CHALLENGE) for it in layouts)
    assert one == other


async def test_a_double_tap_on_share_posts_once(room, ann):
    ended = await (await ann.slash("play")).give_up()
    assert [(await ended.tap("Share")).private for _ in range(2)] == [False, True]
    room.clock.advance(minutes=1)
    assert not (await ended.tap("Share")).private


async def test_a_replay_has_a_numbered_frame_for_the_deal_and_for_each_move(ann):
    ended = await given_up_after(ann, moves_until(2))
    film = Image.open(io.BytesIO((await (await ended.tap("Review")).tap("Replay")).file))
    assert (film.format, film.n_frames) == ("GIF", 23)
    film.seek(5)
    layout = deal(WON_DEAL).after_all(WINNING_MOVES[:5]).layout
    fifth = render.draw_table(render.Scene(layout, "Practice", (DRAW,), caption="Move 5"))
    assert film.convert("RGB").tobytes() == Image.open(io.BytesIO(fifth)).convert("RGB").tobytes()


async def test_a_posted_replay_answers_no_message_that_goes_away(room, ann):
    await given_up_after(ann, moves_until(1))
    replay = await (await review_of(ann)).tap("Replay")
    asked = len(room.env.http_requests)
    posted = await replay.tap("Post it here")
    assert (posted.private, posted.file) == (False, replay.file)
    assert [request.method for request in room.env.http_requests[asked:]] in (
        ["POST"],
        ["POST"] * 2,
    )


async def test_where_uploads_are_limited_a_file_is_refused_with_what_will_work(room, ann):
    review = await (await (await ann.score(1)).give_up()).tap("Review")
    settings = await ann.slash("settings")
    for route, ask in [
        ("/webhooks/*", lambda: review.tap("Replay")),
        ("/interactions/*", lambda: settings.tap("Export my data")),
    ]:
        room.env.inject_error("*", route, status=403, code=Code.UPLOADS_LIMITED)
        assert "It works in a DM with me" in (await ask()).text


async def test_a_post_that_failed_can_be_tried_again_at_once(room, ann):
    ended = await (await ann.slash("play")).give_up()
    room.env.inject_error("POST", "/interactions/*", status=403, code=Code.NO_PERMISSION)
    assert [(await ended.tap("Share")).private for _ in range(2)] == [True, False]


async def test_a_ranked_games_share_has_the_streak_of_the_day_that_it_ended(room, ann):
    await ann.score(1)
    await (await ann.slash("play")).tap("Draw")
    for day in (11, 12, 20):  # Only a day on which the bot serves can be missed.
        await room.new_day(f"2026-03-{day}T12:00Z")
    ended = await (await ann.slash("play")).give_up()
    assert "streak" not in (await ended.tap("Share")).text


async def test_a_game_given_up_at_the_deal_is_shared_with_no_points(room, ann):
    await room.new_day("2026-03-11T12:00Z", number=4)  # Two cards go up at its deal.
    shared = await (await (await ann.slash("daily")).give_up()).tap("Share")
    assert ("Not played" in shared.text, "points" in shared.text) == (True, False)
