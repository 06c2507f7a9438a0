"""The spoken display: everything in words, with what happened first."""

import re

import pytest

from bot.chat.aloud import aloud
from bot.chat.text import word_count
from bot.languages import LANGUAGES, speaking
from bot.table.spoken import read_out, reading_menu
from solitaire.cards import DECK
from solitaire.moves import write_moves
from tests.support.languages import texts_in
from tests.support.positions import position
from tests.support.winning import WINNING_MOVES, WON_DEAL

SIGN = re.compile("[♠♥♣♦↑→×·↩»◀▶💡⚠⭐🏆]")


@pytest.fixture
async def ann(ann):
    await ann.slash("settings", display="spoken")
    return ann


def heard(screen):
    """All that a screen reader meets in a message, which must have no sign and no picture."""
    assert not screen.message.attachments
    assert not SIGN.search(" ".join([screen.text, *texts_in(screen.rows)]))
    assert word_count(screen.text) <= 80
    return screen.text.splitlines()


async def test_the_news_comes_first_and_then_the_free_cards(ann):
    table = await ann.slash("daily")
    assert "4 of hearts onto 5 of hearts" in table.buttons
    news, cards, figures, _ = heard(await table.tap("Draw"))
    assert news == "Drew 9 of diamonds."
    assert re.fullmatch(r"Free cards: 3 of clubs, [^.]+\. Waste: 9 of diamonds\.", cards)
    assert "62 in stock" in figures


async def test_the_menu_says_when_it_holds_moves(ann):
    tables = [await ann.slash("puzzle", number="1"), await ann.slash("daily")]
    assert [it.rows[-2][0]["placeholder"] for it in tables] == ["More moves…", "More…"]


async def test_a_refusal_comes_first_and_the_line_is_given_back_as_typed(ann):
    table = await (await ann.slash("daily")).type("d, 3♣ 5♠")
    assert "3 of clubs can't go on 5 of spades" in table.text.splitlines()[0]
    assert table.text.endswith("```\n3♣ 5♠\n```")


async def test_a_puzzle_is_won_by_its_hints(ann):
    table = await ann.slash("puzzle", difficulty="gentle")
    while "Hint" in table.buttons:
        heard(hinted := await table.tap("Hint"))
        heard(table := await hinted.tap("Play it"))
    assert heard(table)[0].startswith("**Solved!**")


@pytest.mark.parametrize("locale", ["en-US", "de", "ja"])
async def test_a_whole_deal_has_no_sign(ann, locale):
    ann.set_locale(locale)
    await ann.slash("settings", autoplay=False)
    heard(await ann.slash("practice", deal=str(WON_DEAL)))
    for start in range(0, len(WINNING_MOVES), 31):
        heard(await ann.move(write_moves(WINNING_MOVES[start : start + 31])))


async def test_the_menu_reads_out_a_column_and_plays_nothing(ann):
    table = await (await ann.slash("daily")).tap("Column 1: 3 of clubs")
    assert heard(table)[0] == (
        "Column 1, free card first: 3 of clubs, 8 of diamonds, 3 of clubs, ace of spades."
    )
    assert (await ann.games())[0].revision == 0


def test_the_foundations_and_the_cards_of_a_rank_can_be_read_out():
    layout = position("7H 2C 9D", "KS 7H", waste="7C", stock="7D", up="AS AS 2S").layout
    topics = {it.label: int(it.custom_id) for it in reading_menu(layout, "", str).options}
    assert len(topics) == 25
    assert read_out(layout, topics["Foundations"]).startswith("The foundations take next: 3♠, 2♠,")
    sevens = read_out(layout, topics["Find each 7"])
    assert "7♥ (column 1), under 2. 7♥ (column 2), free. 7♣ (waste), free." in sevens
    assert "7♦ in the stock." in sevens
    assert read_out(layout, topics["Find each ace"]).startswith("A♠: both are up.")


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_card_has_a_name_of_its_own(code):
    with speaking(LANGUAGES[code]):
        names = {aloud(str(card)) for card in DECK}
    assert (len(names), SIGN.search("".join(names))) == (52, None)


async def test_a_suggestion_is_in_words_and_its_name_can_still_be_played(ann):
    await ann.slash("daily")
    name = (await ann.suggestions(""))["w-4"]
    assert name == "w-4 ‹4 of hearts onto 5 of hearts, Game 10 Mar›"
    assert heard(await ann.move(name))[0] == "4 of hearts onto 5 of hearts."


async def test_at_a_shared_table_a_private_copy_plays_for_everyone(room, ann, bob):
    copy = await ann.slash("together", game="deal")
    assert (copy.private, heard(await copy.tap("Draw"))[0][:13]) == (True, "**Ann:** Drew")
    (public,) = room.channel.history(viewer=bob.actor)
    assert re.match(r"\*\*Ann:\*\* Drew \w+[♠♥♣♦]", public.content)
    assert public.attachments
