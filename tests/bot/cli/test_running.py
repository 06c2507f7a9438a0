import logging

from bot.cli.running import DiscreetFormatter
from tests.support.room import settings_for


def test_secrets_are_blotted_out_of_any_librarys_message_and_traceback():
    seed = "a+seed (of 32 characters, or more)"
    error = OSError("POST /api/v10/interactions/123/aW50ZXJh-Y3Rpb24/callback")
    record = logging.LogRecord("aiohttp", logging.ERROR, "", 0, "with %s", (seed,), None)
    record.exc_info = (OSError, error, None)
    written = DiscreetFormatter(settings_for("", daily_seed=seed)).format(record)
    assert written.endswith("with [secret]\nOSError: POST /api/v10/interactions/[secret]/callback")
