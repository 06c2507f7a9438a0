"""A menu is edited after every choice, by a token that may, so that it can be used again."""

import discord
import pytest

from bot.chat.earlier import EarlierMessages


def forget_tokens(room):
    room.app.client.dispatcher.earlier = EarlierMessages()


def cleared(room, screen):
    """How often the message's controls alone have been put back."""
    requests = [it for it in room.env.http_requests if it.method == "PATCH"]
    same = [it for it in requests if "content" not in it.json and it.json["components"]]
    stored = room.env.backend.get_message(screen.player.channel.id, screen.message.id)
    return len(same) if stored.edited_timestamp else 0


@pytest.mark.parametrize("option", ["Type moves", "How to play"])
async def test_a_form_or_a_message_is_the_choices_own_answer_and_the_menu_is_cleared(
    room, ann, option
):
    table = await ann.slash("daily")
    picture = table.file
    for times in (1, 2):
        result = await table.press(option)
        assert (result.followups, bool(result.modal)) == ([], option == "Type moves")
        assert cleared(room, table) == times
    assert table.file == picture


@pytest.mark.parametrize("option", ["Type moves", "How to play"])
async def test_after_a_restart_the_choice_clears_its_own_menu(room, ann, option):
    table = await ann.slash("daily")
    forget_tokens(room)
    answer = await table.tap(option)
    assert (answer.private, cleared(room, table)) == (True, 1)
    if option == "Type moves":
        assert (await table.press(option)).modal
        assert "Drew" in (await answer.type("d")).text


async def test_an_expired_token_is_not_used(room, ann):
    table = await ann.slash("daily")
    await room.env.advance_time(15 * 60)
    assert "in a minute" in (await table.tap("How to play")).text
    assert cleared(room, table) == 1


async def test_a_choice_that_edits_its_message_takes_one_request(room, ann):
    table = await ann.slash("daily")
    before = len(room.env.http_requests)
    await table.tap("Unseen")
    assert len(room.env.http_requests) == before + 1


async def test_a_game_from_an_old_history_keeps_its_picture_where_follow_ups_may_have_none(
    room, ann
):
    deny = discord.PermissionOverwrite(attach_files=False)
    there = ann.at(room.server.create_text_channel("plain", overwrites={room.server.me: deny}))
    await (await there.slash("daily")).tap("Draw")
    history = await (await there.slash("stats")).tap("History")
    forget_tokens(room)
    result = await history.press(next(iter(history.options)))
    assert (result.followups, len(result.response.attachments)) == ([], 1)
