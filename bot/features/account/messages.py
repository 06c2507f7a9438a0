"""The settings, and the message that holds an export."""

from typing import Any

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Attachment, Button, Menu, Message, Option, Row, Style
from bot.features.account.exports import Export
from bot.languages import LANGUAGES, _, button_label, say
from bot.store.records.games import Controls, Deck, Display, Preferences
from solitaire.phrases import Phrase

SETTING_VALUES: dict[str, dict[int, Any]] = {
    "autoplay": {0: False, 1: True},
    "deck": {0: Deck.CLASSIC, 1: Deck.FOUR_COLOUR},
    "display": {0: Display.TEXT, 1: Display.PICTURE, 2: Display.SPOKEN},
    "named": {0: False, 1: True},
    "controls": {0: Controls.MOVES, 1: Controls.CARDS},
}
"""What the number in a posted id means."""
AS_IN_DISCORD = "discord"
"""It stands in the place of a language's code, for the language of the player's Discord."""

CHANGE = Id[str, int]("set")
CHANGE_LANGUAGE = Id[str]("set-language")
SETTINGS = Id[()]("settings")
EXPORT = Id[()]("export")
EXPORT_FROM = Id[int]("export-from")
ASK_TO_DELETE = Id[()]("delete")
DELETE = Id[()]("delete-yes")

NOTHING_STORED = Phrase("I have nothing stored about you.")
DELETED = Phrase("Your data is deleted. If you play again, you start afresh.")

_LABELS: dict[str, dict[Any, Phrase]] = {
    "autoplay": {False: Phrase("Autoplay: off"), True: Phrase("Autoplay: on")},
    "controls": {
        Controls.CARDS: Phrase("Controls: cards"),
        Controls.MOVES: Phrase("Controls: moves"),
    },
    "deck": {
        Deck.CLASSIC: Phrase("Deck: red and black"),
        Deck.FOUR_COLOUR: Phrase("Deck: four colours"),
    },
    "display": {
        Display.TEXT: Phrase("Display: text"),
        Display.PICTURE: Phrase("Display: picture"),
        Display.SPOKEN: Phrase("Display: spoken"),
    },
    "named": {
        False: Phrase("Name on global boards: hidden"),
        True: Phrase("Name on global boards: shown"),
    },
}
_MEANINGS: dict[tuple[str, object], Phrase] = {
    ("autoplay", False): Phrase("You send every card up yourself"),
    ("autoplay", True): Phrase("Cards that no other needs go up by themselves"),
    ("controls", Controls.CARDS): Phrase("A button for each card"),
    ("controls", Controls.MOVES): Phrase("A button for each move"),
    ("display", Display.TEXT): Phrase("No pictures, and a button for each move"),
    ("display", Display.SPOKEN): Phrase("For screen readers: cards and moves in words"),
}


def export_message(file: Export) -> Message:
    note, rows = _("This is all that I have stored about you."), []
    if len(file.games) < file.games_in_all:
        note = _(
            "Your data is too large for one file, even compressed. This part has games "
            "{first} to {last} of {total}.",
            first=file.games.start + 1,
            last=file.games.stop,
            total=file.games_in_all,
        )
    if file.games.stop < file.games_in_all:
        # Translators: It has a row to itself, so 30 letters at most.
        rows.append([Button(button_label("Export the next part"), EXPORT_FROM(file.games.stop))])
    name = "forty-thieves.json" + ".gz" * file.compressed
    text = say(Phrase.sentences(note, _("Deals that are still secret have no number.")))
    return Message(text, rows, attachment=Attachment(name, file.content))


def settings_message(preferences: Preferences) -> Message:
    values = {setting: getattr(preferences, setting) for setting in _LABELS}
    lines = [say(_LABELS[setting][value]) for setting, value in values.items()]
    changes = [it for setting, value in values.items() for it in _changes(setting, value)]
    rows: list[Row] = [
        Menu(_("Change a setting…"), ids.MENU("settings"), changes),
        _language_menu(preferences.language),
        [
            # Translators: With "Delete my data" beside it, 27 letters at most in all.
            Button(button_label("Export my data"), EXPORT()),
            # Translators: With "Export my data" beside it, 27 letters at most in all.
            Button(button_label("Delete my data"), ASK_TO_DELETE()),
        ],
    ]
    return Message("\n".join([_("**Settings**"), *lines]), rows)


def deletion_question() -> Message:
    # A row each, so that a second tap on `Delete my data`, second in its row, lands on nothing.
    rows = [
        # Translators: It has a row to itself, so 30 letters at most.
        [Button(button_label("Yes, delete everything"), DELETE(), Style.danger)],
        # Translators: It has a row to itself, so 30 letters at most.
        [Button(button_label("Keep my data"), SETTINGS(), Style.primary)],
    ]
    warning = _(
        "**Delete your games, points, streak and settings, in every server?** "
        "This can't be undone, and it doesn't give you a second attempt at anything still open."
    )
    return Message(warning, rows)


def _changes(setting: str, value: object) -> list[Option]:
    """Offer the values that a setting doesn't have now."""
    return [
        Option(_LABELS[setting][it], CHANGE(setting, number), _MEANINGS.get((setting, it)))
        for number, it in SETTING_VALUES[setting].items()
        if it != value
    ]


def _language_menu(chosen: str | None) -> Menu:
    """Offer each language. The globe helps someone who can't read the rest of the screen."""
    names = {AS_IN_DISCORD: _("Discord's language")}
    names |= {language.code: language.name for language in LANGUAGES.values()}
    options = [
        Option(f"🌐 {name}", CHANGE_LANGUAGE(code), chosen=code == (chosen or AS_IN_DISCORD))
        for code, name in names.items()
    ]
    return Menu("🌐", ids.MENU("language"), options)
