"""The records of `/stats`, for each difficulty."""

import pytest

from bot.chat.text import word_count
from bot.features.play import lines
from bot.features.stats.messages.screens import percent, records_message
from bot.features.stats.service import Records
from bot.games import new_games, playing
from bot.games.users import User
from bot.kinds import Kind
from solitaire.solver import Difficulty
from tests.support.winning import WINNING_LINE, WINNING_MOVES, WON_DEAL


async def play(player, line, difficulty=None, kind=Kind.RANKED):
    """Play a line in a new game, give it up unless that won it, and return its last table."""
    services, user = player.room.services, User(player.id, "Ann")
    table = await new_games.start(services, user, kind, WON_DEAL, difficulty=difficulty)
    table = await lines.type_at_table(services, user, table.ref, line)
    return await playing.give_up(services, user, table.ref)


async def test_each_difficulty_has_its_games_wins_longest_run_and_fewest_moves(ann, bob):
    await ann.slash("settings", autoplay=False)
    for line, difficulty in [
        (WINNING_LINE, Difficulty.EASY),
        ("d", Difficulty.EASY),
        (WINNING_LINE, Difficulty.EASY),
        ("d", None),
        ("", Difficulty.EASY),
        (WINNING_LINE, Difficulty.EASY),
        ("", Difficulty.HARD),
    ]:
        await play(ann, line, difficulty)
    await play(ann, WINNING_LINE, Difficulty.GENTLE, Kind.PRACTICE)
    await ann.score(1)

    stats = await bob.slash("stats", player=ann.actor)
    calendar, records = stats.file, await stats.tap("Records")
    assert records.text.splitlines() == [
        "**Records** · Ann",
        "**Easy** · 3/4 won (75%)",
        f"-# Best: 2 straight, {len(WINNING_MOVES)} moves",
        "**Random** · 0/1 won (0%)",
    ]
    assert records.message.attachments == []
    assert (await records.tap("Calendar")).file == calendar


async def test_the_fewest_moves_are_counted_as_the_table_counts_them(ann):
    table = await play(ann, WINNING_LINE)
    assert table.layout.won
    assert f"{table.moves} moves" in (await (await ann.slash("stats")).tap("Records")).text


async def test_a_player_with_no_ranked_game_is_offered_one(ann):
    await ann.score(1)
    records = await (await ann.slash("stats")).tap("Records")
    assert list(records.buttons) == ["Calendar", "Ranked game"]


def test_the_fullest_records_have_at_most_40_words():
    found = dict.fromkeys([*Difficulty, None], Records(1_000, 900, 50, 200))
    assert word_count(records_message(found, "Ann", "back", own=True).text) <= 40


@pytest.mark.parametrize(
    ("won", "shown"), [(0, 0), (1, "<1"), (500, 50), (999, ">99"), (1000, 100)]
)
def test_a_win_rate_is_nothing_or_all_only_if_that_is_so(won, shown):
    assert percent(won, 1_000) == shown
