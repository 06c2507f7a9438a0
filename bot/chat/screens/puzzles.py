"""Ways to a puzzle: `/puzzle`, the lessons, and the buttons that do the same."""

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.screens.starting import either_day
from bot.chat.table.showing import open_table
from bot.play import attempts, puzzles
from bot.store.records import Kind
from solitaire.errors import Refusal
from solitaire.puzzles import read_puzzle_number
from solitaire.solver import Difficulty


@control("puzzle")
async def puzzle(
    call: Call, difficulty: Difficulty | None = None, number: str | None = None
) -> None:
    if difficulty and number is not None:
        raise Refusal("Choose either a number or a difficulty: a puzzle's number decides both.")
    if number is not None:
        await numbered(call, read_puzzle_number(number))
    elif difficulty:
        await of_difficulty(call, difficulty)
    elif overlap := await attempts.overlap(call.house, call.visitor, Kind.PUZZLE):
        await call.reply.send(either_day(overlap, todays_puzzle.id()))
    else:
        await todays_puzzle(call)


@control("puzzle-today")
async def todays_puzzle(call: Call) -> None:
    async with call.searching_for_game():
        await open_table(call, await puzzles.attempt(call.house, call.visitor))


@control("puzzle-graded:{difficulty}")
async def of_difficulty(call: Call, difficulty: Difficulty) -> None:
    call.reply.think()
    async with call.searching_for_game():
        await open_table(call, await puzzles.of_difficulty(call.house, call.visitor, difficulty))


@control("puzzle-number:{number}")
async def numbered(call: Call, number: int) -> None:
    call.reply.think()
    async with call.searching_for_game():
        await open_table(call, await puzzles.numbered(call.house, call.visitor, number))


@control("learn")
async def learn(call: Call) -> None:
    await open_table(call, await puzzles.lesson(call.house, call.visitor, 1))


@control("lesson:{number}")
async def next_lesson(call: Call, number: int) -> None:
    """In place of the lesson before it, which is private as all are."""
    await open_table(call, await puzzles.lesson(call.house, call.visitor, number), in_place=True)
