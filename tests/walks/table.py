"""Visits a table of each kind as it is played, and the refusals of typed moves."""

from bot.chat import ids
from bot.games.view import GameRef
from solitaire.lessons import LESSONS
from solitaire.moves import write_moves
from tests.support.puzzles import hard_puzzle
from tests.support.room import Screen
from tests.support.winning import WINNING_MOVES, WON_DEAL

_UNREADABLE = ("77-1", "?", ",", "3. 7", "1 " * 1001)
_ILLEGAL = ("12", "1", "1f", "A♠", "3:7♦", "W:7♦", "7♦×2", "1 3♠", "1 A♥")


async def walk(room):
    ann, bob, cy = (room.player(name) for name in ("Ann", "Bob", "Cy"))
    await _without_a_game(ann)
    await _practice(ann)
    await _ranked(ann, bob)
    await _puzzle(room, bob)
    await _lessons(cy)


async def tap(screen, declared):
    """Use the last button or option that has this id, whatever its label says."""
    verb = declared.verb
    *_, label = (k for k, it in screen.controls.items() if it.split(ids.SEPARATOR)[0] == verb)
    return await screen.tap(label)


async def _ref(player):
    game, *_ = await player.games()
    return GameRef(game.id, game.revision)


async def _without_a_game(ann):
    await ann.slash("table")
    await ann.move("d")
    await ann.slash("practice", deal="1", difficulty="easy")
    await ann.slash("practice", deal="0")
    await ann.tap_id(ids.HINT(GameRef("gone", 0)))


async def _practice(ann):
    await ann.slash("settings", autoplay=False)
    table = await ann.slash("practice", deal="1")
    stale = await _ref(ann)
    await ann.suggestions("")
    await tap(table, ids.UNSEEN)
    await tap(await tap(table, ids.HINT), ids.FOLLOW_HINT)
    table = await tap(table, ids.UNDO)
    for line in (*_UNREADABLE, *_ILLEGAL):
        await ann.move(line)
    for line in ("d", "d d", "8-4", "8-4 d d 1-1"):
        table = await tap(await ann.move(line), ids.UNDO)
    table = await ann.move("ddddddddddd")
    await tap(await tap(table, ids.ASK_TO_START_OVER), ids.START_OVER)
    for declared in (ids.UNDO, ids.LOOK, ids.GIVE_UP):
        await ann.tap_id(declared(stale))
    await ann.slash("settings", display="text")
    await ann.slash("practice", deal=str(WON_DEAL))
    await ann.move(write_moves(WINNING_MOVES[:-12]))
    await ann.move(write_moves(WINNING_MOVES[-12:]))
    await ann.slash("settings", display="picture")


async def _ranked(ann, bob):
    await ann.slash("practice", difficulty="gentle")
    table = await ann.slash("play", public=True)
    await ann.slash("play", difficulty="hard")  # The random game comes back.
    await tap(Screen(bob, table.message), ids.UNSEEN)
    await ann.tap_id(ids.HINT(await _ref(ann)))
    await tap(await tap(table, ids.ASK_TO_GIVE_UP), ids.GIVE_UP)
    await ann.move("d")  # It asks whether the practice game is meant.
    await bob.slash("play")
    await bob.move("d")
    await bob.tap_id(ids.GIVE_UP(await _ref(bob)))


async def _puzzle(room, bob):
    await room.set_puzzle()
    await bob.slash("settings", autoplay=False)
    await tap(await bob.slash("puzzle"), ids.ASK_TO_GIVE_UP)
    await tap(await bob.move(hard_puzzle().dead_end), ids.START_OVER)
    table = await bob.move(hard_puzzle().solution.split()[0])
    table = await tap(await tap(table, ids.ASK_TO_START_OVER), ids.START_OVER)
    await tap(table, ids.HINT)
    await bob.move(hard_puzzle().solution)


async def _lessons(cy):
    for number in range(1, len(LESSONS) + 1):
        await cy.tap_id(ids.LESSON(number))
    table = await cy.move("wf")
    await tap(await tap(table, ids.ASK_TO_GIVE_UP), ids.GIVE_UP)
