import pytest
from babel.messages import Catalog, Message

from bot.languages import CATALOGUES
from tools.catalogues import faults, read, updated, written
from tools.extraction import BadMarking, all_messages, marked_in

each_catalogue = pytest.mark.parametrize(
    "path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem
)


@pytest.fixture(scope="module")
def messages():
    return all_messages()


@each_catalogue
def test_a_catalogue_is_up_to_date(path, messages):
    old = read(path)
    same = written(old) == written(updated(old, messages))
    assert same, "Run `make catalogues`."


@each_catalogue
def test_every_message_is_translated_with_its_places_markup_and_plurals(path):
    catalogue = read(path)
    assert [(it.id, fault) for it in catalogue if it.id for fault in faults(catalogue, it)] == []


@pytest.mark.parametrize(
    ("english", "russian", "fault"),
    [
        ("Hi {name}", "", "not translated"),
        ("Hi {name}", "Привет {имя}", "places"),
        ("Hi {name}", "Привет {name.title}", "plain name"),
        ("**Hi**", "**Привет", "markup"),
        ("Try `/play`", "Попробуйте `/игра`", "commands"),
        (("{count} card", "{count} cards"), ("{count} карта", "{count} карты"), "3 forms"),
        (("A card", "{count} cards"), ("Карта", "{count} карты", "{count} карт"), "places"),
    ],
)
def test_a_translators_slip_is_named(english, russian, fault):
    (found,) = faults(Catalog("ru"), Message(english, russian))
    assert fault in found


@pytest.mark.parametrize(
    "source",
    [
        '_(f"Hi {name}")',
        '_("Hi {name}")',
        'Phrase("Hi", name=name)',
        'raise NoGame(f"Hi {name}")',
        '_("{points:,} points", points=1)',
        'plural("A card", "Cards")',
        "from bot.languages import _\nfirst, _ = pair",
    ],
)
def test_marking_that_cannot_be_translated_is_refused(source):
    with pytest.raises(BadMarking, match=r"a\.py:\d"):
        marked_in(source, "a.py")


def test_a_comment_and_a_buttons_context_reach_the_translator():
    (found,) = marked_in('# Translators: A verb,\n# not a noun.\nbutton_label("Draw")', "a.py")
    assert (found.wording.context, found.comment) == ("button", "A verb, not a noun.")


def test_a_refusal_marks_its_text_unless_it_is_handed_a_phrase():
    (found,) = marked_in('IllegalMove("Not {card}.", card=card)\nRefusal(why)', "a.py")
    assert found.wording.text == "Not {card}."
