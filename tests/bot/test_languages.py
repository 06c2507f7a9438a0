import asyncio
import pickle
from datetime import date

import discord
import pytest
from discord import app_commands

from bot import languages
from bot.chat.translator import Translator
from bot.languages import ENGLISH, LANGUAGES, _, for_locale, plural, say, speaking
from solitaire.phrases import Phrase
from tests.support.languages import MARKED, unmarked_words

CATALOGUE = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Language: ru\n"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} карта"
msgstr[1] "{count} карты"
msgstr[2] "{count} карт"

msgctxt "command"
msgid "play"
msgstr "играть"

msgctxt "command"
msgid "Which deal"
msgstr "LONG"
""".replace("LONG", "я" * 101)


@pytest.fixture
def russian(tmp_path, monkeypatch):
    (tmp_path / "ru.po").write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    return LANGUAGES["ru"]


def test_discords_locales_are_matched_and_any_other_is_english():
    locales = ["es-419", "es-ES", "pt-BR", "ja", "en-GB", "ko", "../de", None]
    assert [for_locale(it).code for it in locales] == ["es_419", "es", "pt_BR", "ja", *["en"] * 4]


@pytest.mark.parametrize(
    ("locale", "chosen", "said"),
    [
        ("es-419", None, "52,000 puntos"),
        ("es-419", "es", "52,000 puntos"),
        ("es-419", "de", "52.000 Punkte"),
        ("es-ES", None, "52.000 puntos"),
    ],
)
def test_latin_america_has_spains_words_and_its_own_numbers(locale, chosen, said):
    with speaking(for_locale(for_locale(locale, chosen).code)):
        assert plural("{count} point", "{count} points", count=52_000) == said


def test_each_language_has_a_name_of_its_own_and_can_go_to_a_worker():
    assert len({language.name for language in LANGUAGES.values()}) == len(LANGUAGES)
    assert pickle.loads(pickle.dumps(LANGUAGES)) == LANGUAGES


def test_plurals_follow_the_language_and_what_is_not_translated_is_english(russian):
    with speaking(russian):
        said = [plural("{count} card", "{count} cards", count=n) for n in (21, 3, 11)]
        assert (said, _("Hello")) == (["21 карта", "3 карты", "11 карт"], "Hello")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["52,000", "4 Mar", "1, 2 and 3", "1.5", "March 2026"]),
        ("de", ["52.000", "4. März", "1, 2 und 3", "1,5", "März 2026"]),
        ("fr", ["52\u202f000", "4 mars", "1, 2 et 3", "1,5", "mars 2026"]),
        ("ja", ["52,000", "3月4日", "1、2、3", "1.5", "2026年3月"]),
    ],
)
def test_numbers_dates_and_lists_follow_the_language(code, expected):
    language, day = LANGUAGES[code], date(2026, 3, 4)
    said = [*map(language.say, (52_000, day, [1, 2, 3])), language.number(1.5, 1)]
    assert [*said, language.month_and_year(day)] == expected


def test_a_week_starts_on_sunday_in_brazil_and_japan():
    assert {code for code, it in LANGUAGES.items() if it.first_weekday() == 6} == {"pt_BR", "ja"}


def test_a_players_text_and_a_deals_number_stay_as_they_are():
    with speaking(MARKED):
        assert _("{name} won {deal}.", name="{deal} %s", deal="52000") == "{deal} %s won¤ 52000."


async def test_two_requests_at_once_each_keep_their_language():
    async def answer(language):
        with speaking(language):
            await asyncio.sleep(0)
            return say(Phrase("Hello"))

    assert await asyncio.gather(answer(MARKED), answer(ENGLISH)) == ["Hello¤", "Hello"]


async def test_commands_keep_their_names_and_a_description_that_is_too_long_is_left_out(russian):
    @app_commands.command(name="play", description="play")
    @app_commands.describe(deal="Which deal")
    async def play(interaction: discord.Interaction, deal: str): ...

    for other in set(LANGUAGES) - {"en", "ru"}:
        (languages.CATALOGUES / f"{other}.po").touch()
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    payload = await play.get_translated_payload(tree, Translator())
    assert payload["description_localizations"] == {"ru": "играть"}
    assert not payload["name_localizations"]
    assert not payload["options"][0].get("description_localizations")


def test_only_words_that_a_player_would_read_untranslated_are_reported():
    payload = {
        "content": "**Ann** won¤ K♥ 3-7 w5 `/play` <t:1:R> 🏆 today 1,000",
        "components": [{"custom_id": "undo", "label": "Undo", "options": [{"value": "id"}]}],
    }
    assert unmarked_words(payload, names=["Ann"]) == ["today", "1,000", "Undo"]
