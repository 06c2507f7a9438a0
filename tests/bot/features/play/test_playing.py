"""Whole games and single turns, through the real client."""

import io
import re

import discord
import pytest
from PIL import Image

from solitaire.deals import deal
from solitaire.moves import DRAW, FOUNDATION, WASTE, Move, write_moves
from tests.support.room import Player
from tests.support.winning import LOSING_LINE, WINNING_LINE, WINNING_MOVES, WON_DEAL

MOVE_LABEL = re.compile(r"(\w+): (\w+[♠♥♣♦])(?:(↑)|→(\d+)|→(\w+.)(?: \((\d+)\))?)")


def move_named(label, layout):
    """The move that a player would take a button to mean."""
    place, card, up, empty, onto, column = MOVE_LABEL.fullmatch(label).groups()
    source = WASTE if place == "W" else int(place) - 1
    assert str(layout.pile(source)[-1]) == card
    if up:
        return Move(source, FOUNDATION)
    if empty:
        assert not layout.columns[int(empty) - 1]
        return Move(source, int(empty) - 1)
    targets = [i for i, pile in enumerate(layout.columns) if pile and str(pile[-1]) == onto]
    (target,) = [int(column) - 1] if column else targets
    return Move(source, target)


async def replay(player):
    (game,) = await player.games()
    return await player.tap_id(f"replay:{game.id}:{game.revision}")


async def test_a_game_is_won_by_typed_moves_and_reaches_the_leaderboard(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    pictures = set()
    for start in range(0, len(WINNING_MOVES), 25):
        table = await ann.move(write_moves(WINNING_MOVES[start : start + 25]))
        pictures.add(table.file)
    assert "52,000 points · 104/104 up" in table.picture
    assert "You won" in table.text
    assert len(pictures) == 10
    assert len({Image.open(io.BytesIO(picture)).size for picture in pictures}) == 1
    assert "🥇 Ann · **52,000 points**" in (await ann.slash("leaderboard")).text
    assert "🥇 Ann · **1 win**" in (await ann.slash("leaderboard", board="wins")).text


@pytest.mark.slow
async def test_a_game_is_won_with_a_button_for_each_move_and_draw_never_moves(ann):
    await ann.slash("settings", autoplay=False, controls="moves")
    table = await ann.slash("daily")
    message_id, wanted, now = table.message.id, deal(WON_DEAL), deal(WON_DEAL)
    for planned in WINNING_MOVES:
        wanted = wanted.after(planned)
        if wanted.layout.shape == now.layout.shape:
            continue
        assert len(table.rows) == 5
        assert table.rows[4][0]["label"] == "Draw"
        assert list(table.options)[-1] == "Give up"
        labels = filter(MOVE_LABEL.fullmatch, [*table.buttons, *table.options])
        offered = {label: move_named(label, now.layout) for label in labels}
        offered |= {"Draw": DRAW} if table.enabled("Draw") else {}
        label = next(
            k for k, m in offered.items() if now.after(m).layout.shape == wanted.layout.shape
        )
        table, now = await table.tap(label), now.after(offered[label])
    assert "52,000 points" in table.picture
    assert table.message.id == message_id
    assert "Review" in table.buttons


async def test_a_dead_game_is_lost_and_keeps_its_points(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    table = await ann.move(LOSING_LINE)
    assert "Game over" in table.text
    assert "Draw" not in table.buttons
    points = (await ann.position()).layout.points
    assert points > 0
    assert f"**{points:,} points**" in (await ann.slash("leaderboard")).text
    assert "no game under way" in (await ann.move("d")).text


async def test_giving_up_asks_first_and_can_be_called_off(ann):
    question = await (await ann.slash("play")).tap("Give up")
    assert "Give up this game?" in question.text
    assert len(question.rows) == 5
    assert list(filter(question.enabled, question.buttons)) == ["Keep playing", "Yes, give up"]
    table = await question.tap("Keep playing")
    assert table.enabled("Draw")
    ended = await (await ann.slash("giveup")).tap("Yes, give up")
    (game,) = await ann.games()
    assert "You gave up" in ended.text
    assert str(game.deal) not in ended.text
    assert "no game under way" in (await ann.slash("giveup")).text
    assert "You gave up" in (await ann.slash("table")).text


async def test_a_confirmation_from_before_a_move_gives_nothing_up(ann):
    table = await ann.slash("play")
    question = await ann.slash("giveup")
    await table.tap("Draw")
    answer = await question.tap("Yes, give up")
    assert answer.enabled("Draw")
    assert "you haven't given up" in answer.text
    assert [game.outcome for game in await ann.games()] == [None]


async def test_play_resumes_the_unfinished_game_and_play_again_deals_a_new_one(ann):
    await (await ann.slash("play")).tap("Draw")
    table = await ann.slash("play")
    assert "62 in stock" in table.picture
    again = await (await table.give_up()).tap("Play again")
    assert "63 in stock" in again.picture
    assert len({game.deal for game in await ann.games()}) == 2


async def test_a_tap_on_an_older_table_plays_nothing_and_shows_the_last_action(ann):
    old = await ann.slash("daily")
    new = await (await ann.slash("table")).tap("Draw")
    assert (await old.tap("Draw")).text == new.text
    assert (await ann.position()).layout.stock == 62


async def test_any_older_tap_but_a_double_tap_says_that_nothing_was_played(ann):
    stale = [await ann.slash("daily") for _ in range(2)]
    table = await (await ann.slash("table")).tap("Draw")
    assert "nothing was played" in (await stale[0].tap("4♥")).text
    await table.tap("Draw")
    assert "nothing was played" in (await stale[1].tap("Draw")).text
    assert (await ann.position()).layout.stock == 61


async def test_a_form_from_an_older_table_plays_nothing(ann):
    table = await ann.slash("daily")
    form = await table.press("Type moves")
    await (await ann.slash("table")).tap("Draw")
    answer = ann.answer(await ann.actor.submit_modal(form, {"moves": "d d d d d d d"}))
    assert "nothing was played" in answer.text
    assert "62 in stock" in answer.picture
    assert "Not played\n```\nd d d d d d d\n```" in answer.text


async def test_someone_elses_tap_gets_a_private_word_and_a_way_in(ann, bob):
    table = await ann.slash("play", public=True)
    word = await table.seen_by(bob).tap("Draw")
    assert word.private
    assert "someone else's game" in word.text
    assert (await ann.position()).layout.stock == 63
    assert (await word.tap("Ranked game")).private
    assert len(await bob.games()) == 1


async def test_a_table_is_public_only_in_the_channel_where_that_was_asked(room, ann):
    elsewhere = ann.at(room.server.create_text_channel("other"))
    assert (await ann.slash("play")).private
    assert not (await ann.slash("play", public=True)).private
    assert not (await ann.move("d")).private
    assert (await elsewhere.move("d")).private
    assert (await elsewhere.slash("play")).private
    assert (await (await ann.slash("leaderboard")).tap("Ranked game")).private
    assert (await ann.slash("play", public=False)).private
    assert (await ann.slash("table")).private


async def test_a_typed_move_replaces_the_previous_table(room, ann):
    await (await ann.slash("play")).tap("Draw")
    await ann.move("d")
    table = await ann.move("d")
    assert [it.id for it in room.channel.history(viewer=ann.actor)] == [table.message.id]


async def test_a_table_whose_token_has_expired_is_left_alone(room, ann):
    await ann.slash("play")
    await room.env.advance_time(16 * 60)
    await ann.move("d")
    assert len(room.channel.history(viewer=ann.actor)) == 2


async def test_the_current_game_is_the_one_last_opened_or_played(ann):
    ranked = await ann.slash("play")
    await ann.slash("practice", deal="1")
    assert "Practice" in (await ann.move("d")).picture
    await ranked.tap("Draw")
    assert "Ranked" in (await ann.slash("table")).picture
    await ann.slash("daily")
    assert "Game" in (await ann.slash("table")).picture
    await ann.slash("play")
    assert "Ranked" in (await ann.slash("table")).picture


async def test_a_line_stops_at_an_illegal_move_and_says_why(ann):
    table = await (await ann.slash("daily")).type("d 1-2 d w4 3 up")
    assert "62 in stock" in table.picture
    assert "3♣ can't go on 5♠: columns build down in the same suit." in table.text
    assert "```\n1-2, d, w4, 3 up\n```" in table.text


async def test_an_unreadable_line_plays_nothing_and_is_given_back(ann):
    line = "d d w4 @everyone ``` d"
    answer = await (await ann.slash("daily")).type(line)
    assert answer.private
    assert "“@\u200beveryone” isn't a move" in answer.text
    assert "```\nd d w4 @everyone ˋˋˋ d\n```" in answer.text
    assert (await ann.position()).layout.stock == 63


async def test_safe_cards_go_up_at_the_deal_and_after_each_move_of_a_line(ann):
    assert "A♠ went up." in (await ann.slash("practice", deal="24")).text
    await ann.slash("practice", deal="1")
    assert "A♥ went up" in (await ann.move("ddddddd")).text


@pytest.mark.parametrize("line", ["8-4, 2d up", "8-4 8-f d"])
async def test_a_line_plays_whether_or_not_it_spells_out_the_safe_cards(ann, line):
    await ann.slash("practice", deal="1")
    assert "⚠️" not in (await ann.move(line)).text


async def test_a_line_written_for_the_bare_rules_wins_with_autoplay_on(ann):
    await ann.slash("daily")
    assert "You won" in (await ann.move(WINNING_LINE)).text


async def test_a_line_that_only_repeats_the_deals_safe_card_plays_nothing(ann):
    await ann.slash("practice", deal="24")
    assert "already gone up by itself" in (await ann.move("as up")).text
    assert not (await ann.games())[0].history.acted


async def test_with_autoplay_off_nothing_goes_up_by_itself(ann):
    await ann.slash("settings", autoplay=False)
    table = await ann.slash("practice", deal="24")
    assert "0/104 up" in table.picture
    assert "0/104 up" in (await table.tap("Draw")).picture


async def test_draw_is_highlighted_only_while_the_waste_card_has_no_move(ann):
    table = await ann.slash("daily")
    assert (table.buttons["Draw"]["style"], table.enabled("Skip")) == (2, False)
    table = await table.tap("Draw")
    assert (table.buttons["Draw"]["style"], table.enabled("Skip")) == (1, True)


async def test_drawing_to_the_next_play_is_stored_as_single_moves_and_undone_as_one_action(ann):
    await ann.slash("settings", autoplay=False)
    table = await (await ann.slash("practice", deal=str(WON_DEAL))).tap("Draw")
    before = await ann.position()
    table = await table.tap("Skip")
    (game,) = await ann.games()
    drawn = before.stock[: len(game.history.actions[-1])]
    assert len(drawn) > 1
    assert set(game.history.actions[-1]) == {DRAW}
    assert f"Drew {len(drawn)} cards." in table.text
    await table.tap("Undo")
    assert await ann.position() == before


async def test_all_up_is_one_action(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal=str(WON_DEAL))
    table = await ann.move(write_moves(WINNING_MOVES[:200]))
    before = await ann.position()
    table = await table.tap("All up")
    assert (await ann.position()).layout.cards_up > before.layout.cards_up + 1
    assert not table.enabled("All up")
    await table.tap("Undo")
    assert await ann.position() == before


async def test_undo_leads_out_of_a_dead_game_but_only_in_practice(ann):
    await ann.slash("settings", autoplay=False)
    assert not (await ann.slash("practice", deal=str(WON_DEAL))).enabled("Undo")
    table = await (await ann.move(LOSING_LINE)).tap("Undo")
    assert re.search(r"Took back \d+ moves", table.text)
    assert "63 in stock" in table.picture
    assert {"Undo", "Hint"}.isdisjoint((await ann.slash("play")).buttons)
    await ann.slash("daily")
    assert "Undo" not in (await ann.move(LOSING_LINE)).buttons


async def test_only_a_players_first_table_teaches_the_rules(ann):
    first = await ann.slash("play")
    assert "There is no undo" in first.text
    second = await ann.slash("daily")
    assert "There is no undo" not in second.text


async def test_unseen_lists_the_stock_sorted(ann):
    await ann.slash("daily")
    answer = await (await ann.move("d" * 58)).tap("Unseen")
    assert "♠ 2 9\n♥ 6\n♣ —\n♦ 2 3" in answer.text
    assert "unseen" not in (await answer.tap("Draw")).text


async def test_suggestions_are_the_legal_moves_and_never_look_past_a_draw(ann):
    assert await ann.suggestions("") == {}
    await ann.slash("daily")
    assert list(await ann.suggestions("")) == ["w-4", "d"]
    assert list(await ann.suggestions("4h")) == ["4h", "w-4"]
    assert await ann.suggestions("d d w") == {"d d w": "d d w ‹Game 10 Mar›"}


async def test_a_deal_is_typed_as_people_paste_it_and_a_bad_one_is_refused(ann):
    assert "Deal 31999" in (await ann.slash("practice", deal="#31,999")).text
    assert "numbered from 1 to" in (await ann.slash("practice", deal="0")).text
    assert "either a deal or" in (await ann.slash("practice", deal="1", difficulty="easy")).text
    assert len(await ann.games()) == 1


async def test_the_text_display_is_a_whole_game_without_pictures(ann):
    await ann.slash("settings", display="text", autoplay=False)
    table = await ann.slash("daily")
    assert "` 1` A♠ 3♣ 8♦ **3♣**" in table.text
    assert not table.message.attachments
    assert "**Waste:** 4♥ **9♦**" in (await table.tap("Draw")).text
    await ann.slash("practice", deal=str(WON_DEAL))
    won = await ann.move(WINNING_LINE)
    assert "K♠ K♠ · K♥ K♥" in won.text
    assert not won.message.attachments


async def test_a_game_can_be_played_in_a_direct_message(room):
    dee = Player(room, room.env.create_user("dee"), None)
    table = await (await dee.slash("daily")).tap("Draw")
    assert table.file.startswith(b"\x89PNG")
    assert "Global" in (await dee.slash("leaderboard")).text


async def test_a_button_of_an_unknown_form_still_leads_somewhere(room, ann):
    assert "Today's game" in (await ann.tap_id("retired:1:2")).buttons


@pytest.mark.slow
async def test_after_2000_moves_no_tap_moves_a_card_between_columns(ann):
    await ann.slash("settings", autoplay=False, controls="moves")
    await ann.slash("daily")
    await ann.move(write_moves(WINNING_MOVES[:110]))
    for _ in range(3):
        table = await ann.move("14 41 " * 315)
    assert "2,000 moves" in table.picture
    empty = (await ann.position()).layout.empty_column + 1
    assert "no longer move between columns" in (await table.tap(f"2: 5♠→{empty}")).text
    table = await table.tap(f"W: 5♥→{empty}")
    assert "2,001 moves" in table.picture
    await table.give_up()
    assert len((await replay(ann)).file) < 10 * 2**20


async def test_where_files_are_forbidden_a_public_table_is_text_and_a_replay_says_why(room, ann):
    deny = discord.PermissionOverwrite(attach_files=False)
    there = ann.at(room.server.create_text_channel("plain", overwrites={room.server.me: deny}))
    table = await there.slash("play", public=True)
    assert "so this table is text" in table.text
    assert not table.message.attachments
    await table.give_up()
    assert "may not attach files" in (await replay(there)).text


async def test_past_the_longest_backlog_a_tap_is_turned_away_unplayed(ann, monkeypatch):
    table = await ann.slash("daily")
    monkeypatch.setattr("bot.chat.dispatcher.LONGEST_BACKLOG", 0)
    assert "too busy" in (await table.tap("Draw")).text
    assert (await ann.position()).layout.stock == 63
