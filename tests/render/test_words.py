from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from bot.chat.text import game_title
from bot.kinds import Kind
from bot.languages import CATALOGUES, ENGLISH, LANGUAGES, Language
from render import (
    Day,
    Ending,
    Month,
    PuzzleScore,
    Result,
    Scene,
    calendar_words,
    draw_calendar,
    draw_chart,
    draw_table,
)
from render.chances import Fall, draw_chances
from render.text import TextStyle, can_write
from solitaire.deals import deal
from solitaire.moves import DRAW
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.puzzles import puzzle
from tests.support.languages import MARKED
from tests.support.scenes import crowded
from tools.catalogues import forms, read

GAME = Scene(deal(1).layout, Phrase("Practice"))
PUZZLE = Scene(puzzle(1).layout, puzzle=PuzzleScore(attempt=2, par=30, moves=31, stars=2))
SCENES = [GAME, PUZZLE, replace(GAME, played=Play(7, 3))]
SCENES += [replace(it, ending=end) for it in (GAME, PUZZLE) for end in (Ending.WON, Ending.DEAD)]


class Unwritable(Language):
    def template(self, wording, count):
        return "กอง"


class Wordy(Language):
    def template(self, wording, count):
        return "山札" * 10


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


def test_the_fonts_have_latin_cyrillic_and_japanese_but_no_thai():
    assert can_write("Größe, ação, cœur, ñ, Сброс ё 52\xa0000 · … 山札をめくる、パー")
    assert not can_write("1 ก")


@pytest.mark.parametrize(
    ("given", "title"), [("mars 2026", "Mars 2026"), ("2026年3月",) * 2, ("มีนาคม 2026", "2026-03")]
)
def test_a_calendars_title_is_in_digits_only_where_the_fonts_lack_its_letters(given, title):
    assert calendar_words(ENGLISH, date(2026, 3, 1), given, tuple("MTWTFSS")).title == title


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_the_fonts_have_every_letter_of_a_catalogue(code):
    texts = [text for it in read(CATALOGUES / f"{code}.po") if it.id for text in forms(it.string)]
    assert [it for it in set("".join(texts)) if it.isalpha() and not can_write(it)] == []


def shortened(language, monkeypatch):
    """What has to be squeezed or cut short, in pictures that have every word between them."""
    found, resize, write = [], Image.Image.resize, TextStyle.write

    def noting_squeezes(mask, size, *more):
        if mask.mode == "L":
            found.append(mask.size)
        return resize(mask, size, *more)

    def noting_cuts(style, image, text, *more):
        if "…" in text:
            found.append(text)
        write(style, image, text, *more)

    day = date(2026, 12, 28)
    game = replace(GAME, layout=crowded(), caption=Phrase("Move {number}", number=288))
    scenes = [
        *(replace(game, title=game_title(kind, day)) for kind in Kind),
        replace(game, played=Play(*DRAW), hint=DRAW),
        *(replace(it, ending=end) for it in (game, PUZZLE) for end in (None, *Ending)),
    ]
    for scene in scenes:
        draw_table(scene)  # The cards' own print is narrowed, in any language.
    monkeypatch.setattr(Image.Image, "resize", noting_squeezes)
    monkeypatch.setattr(TextStyle, "write", noting_cuts)
    for scene in scenes:
        draw_table(replace(scene, language=language))
    draw_chart([Result(30, daily=True)] * 2, language)
    for falls in ([], [Fall(1, 0.41, 0.18)]):
        draw_chances([0.6, 0.41, 0.18, 1], falls, language)
    words = calendar_words(language, day, language.month_and_year(day), language.weekday_initials())
    draw_calendar(Month(2026, 12, (Day(),) * 31, words, streak=3))
    return found


def test_every_japanese_word_of_a_picture_fits(monkeypatch):
    assert shortened(LANGUAGES["ja"], monkeypatch) == []


def test_words_that_are_too_long_are_squeezed_or_cut_short(monkeypatch):
    assert {type(it) for it in shortened(Wordy("xx"), monkeypatch)} == {tuple, str}
