"""Days of play, for the tests of streaks, calendars and catching up."""

from tests.support.puzzles import hard_puzzle


async def begin_day(room, day, time="12:00"):
    """Move to a day of 2026, given as `03-09`, and store its game and its puzzle."""
    await room.new_day(f"2026-{day}T{time}Z")
    await room.set_puzzle()


async def draw(player):
    """Make one move in today's game."""
    await player.tap_id("daily-today")
    return await player.move("d")


async def solve(player, tries=1):
    await player.tap_id("puzzle-today")
    for _ in range(tries - 1):
        await player.move(hard_puzzle().dead_end)
        await act(player, "start-over")
    return await player.move(hard_puzzle().solution)


async def get_stuck(player):
    await player.tap_id("puzzle-today")
    return await player.move(hard_puzzle().dead_end)


async def act(player, verb):
    """Tap a button of the player's newest unfinished game, by the verb of its id."""
    game, *_ = await player.games()
    return await player.tap_id(f"{verb}:{game.id}:{game.revision}")


def words(text):
    return sum(any(map(str.isalnum, word)) for word in text.split())
