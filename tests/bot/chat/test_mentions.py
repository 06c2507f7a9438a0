"""A command that a message names can be tapped."""

import re

import pytest

from bot.chat.mentions import with_mentions
from bot.chat.message import LONGEST_TEXT, Message
from bot.chat.text import name, plain, verbatim

MENTIONS = {"play": "</play:1>"}


@pytest.mark.parametrize("form", ["Try `/play`.", "Try /play.", "/play", plain("次は/playで")])
def test_a_command_becomes_its_mention_once(form):
    mentioned = with_mentions(with_mentions(Message(form), MENTIONS), MENTIONS)
    assert mentioned.text == re.sub("`?/play`?", "</play:1>", form)


@pytest.mark.parametrize(
    "text",
    [
        "`/play public:True`, /players, /unknown and <https://example.com/play>",
        verbatim("3-7 /play"),
        " ".join(map(name, ["/play", "`/play`", "a /play"])),
        "/play".ljust(LONGEST_TEXT),
    ],
    ids=["examples and links", "typed moves", "names", "no room"],
)
def test_other_text_stays_as_it_is(text):
    assert with_mentions(Message(text), MENTIONS).text == text


async def test_the_mentions_have_the_ids_that_discord_gave(room, ann):
    commands = {it.name: it.mention for it in await room.app.client.tree.fetch_commands()}
    games = await (await ann.slash("help")).tap("Games")
    assert commands["daily"] in games.text
    assert "`/" not in games.text
