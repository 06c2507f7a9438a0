"""A player's records in ranked games, for each difficulty."""

from bot.chat.message import Button, Message
from bot.chat.start_buttons import RANKED
from bot.features.daily.messages import DIFFICULTIES
from bot.features.stats.records import Records
from bot.languages import _, button_label, current, plural, say
from solitaire.solver import Difficulty


def records_message(
    found: dict[Difficulty | None, Records], name: str, back: str, *, own: bool
) -> Message:
    lines = [_("**Records** · {name}", name=name)]
    for difficulty, title in DIFFICULTIES.items():
        if records := found.get(difficulty):
            lines += [f"**{say(title)}** · {_wins(records)}", *_bests(records)]
    rows = [[Button(button_label("Calendar"), back)]]
    if not found:
        lines.append(_("Ranked games set records, for each difficulty."))
        rows += [[RANKED]] * own
    return Message("\n".join(lines), rows)


def percent(part: int, whole: int) -> str | int:
    """Return a share in whole percent, which is 0 or 100 only if that is exact."""
    exact = 100 * part / whole
    return "<1" if 0 < exact < 1 else ">99" if 99 < exact < 100 else round(exact)


def _wins(records: Records) -> str:
    if current().spoken:
        return _("{won} of {played} won", won=records.won, played=records.played)
    # Translators: {won} of {played} games were won.
    return _(
        "{won}/{played} won ({percent}%)",
        won=records.won,
        played=records.played,
        percent=percent(records.won, records.played),
    )


def _bests(records: Records) -> list[str]:
    if records.fewest_moves is None:
        return []
    moves = plural("{count} move", "{count} moves", count=records.fewest_moves)
    # Translators: The most wins in a row, and the shortest win, such as "212 moves".
    return ["-# " + _("Best: {wins} straight, {moves}", wins=records.longest_run, moves=moves)]
