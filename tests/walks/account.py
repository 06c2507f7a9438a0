"""Every screen of the settings, the export and the deletion."""

from unittest.mock import patch

from bot.features.account import messages
from bot.features.account.exports import Export


async def walk(room):
    ann = room.player("Ann")
    await ann.tap_id(messages.EXPORT())
    await ann.slash("settings")
    await ann.slash("settings", autoplay=False, deck="classic", display="text", controls="moves")
    await ann.tap_id(messages.CHANGE("named", 0))
    await ann.tap_id(messages.EXPORT())
    part = Export(content=b"{}", compressed=True, games=range(1_000), games_in_all=2_000)
    with patch("bot.features.account.exports.export_file", return_value=part):
        await ann.tap_id(messages.EXPORT())
    await ann.tap_id(messages.ASK_TO_DELETE())
    await ann.tap_id(messages.DELETE())
