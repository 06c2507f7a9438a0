from dataclasses import replace
from datetime import date

import pytest

from bot.languages import CATALOGUES, LANGUAGES, Language
from render import Ending, PuzzleScore, Result, Scene, calendar_words, draw_chart, draw_table
from render.text import can_write
from solitaire.deals import deal
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.puzzles import puzzle
from tests.support.languages import MARKED
from tools.catalogues import forms, read

GAME = Scene(deal(1).layout, Phrase("Practice"))
PUZZLE = Scene(puzzle(1).layout, puzzle=PuzzleScore(attempt=2, par=30, moves=31, stars=2))
SCENES = [GAME, PUZZLE, replace(GAME, played=Play(7, 3))]
SCENES += [replace(it, ending=end) for it in (GAME, PUZZLE) for end in (Ending.WON, Ending.DEAD)]


class Unwritable(Language):
    def template(self, wording, count):
        return "山札"


@pytest.mark.parametrize("scene", SCENES)
def test_a_table_is_in_its_own_language_whatever_was_drawn_before(scene):
    english = draw_table(scene)
    assert draw_table(replace(scene, language=MARKED)) != english
    assert draw_table(scene) == english


@pytest.mark.parametrize("scene", SCENES)
def test_words_that_the_font_cannot_write_are_in_english(scene):
    assert draw_table(replace(scene, language=Unwritable("xx"))) == draw_table(scene)


def test_a_chart_follows_the_same_rules():
    games = [Result(30, daily=True), Result(104, daily=False)]
    assert draw_chart(games, MARKED) != draw_chart(games) == draw_chart(games, Unwritable("xx"))


def test_the_font_has_latin_and_cyrillic_but_no_japanese():
    assert can_write("Größe, ação, cœur, ñ, Сброс ё 52\xa0000 · …")
    assert not can_write("1 山")


@pytest.mark.parametrize(("code", "title"), [("fr", "Mars 2026"), ("ja", "2026-03")])
def test_a_calendars_title_is_in_digits_where_the_font_lacks_the_letters(code, title):
    language, day = LANGUAGES[code], date(2026, 3, 1)
    words = calendar_words(language, day, language.month_and_year(day), language.weekday_initials())
    assert words.title == title
    assert can_write("".join(words.weekdays))


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en", "ja"}))
def test_the_font_has_every_letter_of_a_catalogue(code):
    """Japanese is drawn in English."""
    texts = [text for it in read(CATALOGUES / f"{code}.po") if it.id for text in forms(it.string)]
    assert [it for it in set("".join(texts)) if it.isalpha() and not can_write(it)] == []
