"""Gives Discord the descriptions and choices of commands in each language, but not their names."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot import languages
from solitaire.phrases import Wording

DESCRIPTION = "command"
CHOICE = "choice"
LONGEST = 100
_CONTEXTS = {
    Location.command_description: DESCRIPTION,
    Location.group_description: DESCRIPTION,
    Location.parameter_description: DESCRIPTION,
    Location.choice_name: CHOICE,
}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Translate a description or a choice, unless it is so long that the sync would fail."""
        if context.location not in _CONTEXTS:
            return None
        wording = Wording(string.message, context=_CONTEXTS[context.location])
        text = languages.for_locale(locale.value).template(wording, 1)
        return text if text != string.message and len(text) <= LONGEST else None
