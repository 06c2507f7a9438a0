"""Ways to a table: `/play`, `/daily`, `/practice`, `/table`, and the buttons that do the same."""

from contextlib import nullcontext

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import Button, Message, Style
from bot.chat.table.showing import open_table
from bot.chat.text import moment, short_date
from bot.play import daily as dailies
from bot.play import starting, turns
from bot.play.daily import Overlap
from bot.play.table import Turn
from solitaire.deals import read_deal_number
from solitaire.solver import Difficulty


@control("play")
async def ranked(call: Call, public: bool | None = None) -> None:
    await open_table(call, await starting.ranked(call.house, call.visitor, public=public))


@control("daily")
async def daily(call: Call) -> None:
    if overlap := await dailies.overlap(call.house, call.visitor):
        await call.reply.send(either_day(overlap, todays_daily.id()))
    else:
        await todays_daily(call)


@control("daily-today")
async def todays_daily(call: Call) -> None:
    async with call.searching_for_game():
        await open_table(call, await dailies.attempt(call.house, call.visitor))


@control("practice")
async def practice(
    call: Call, deal: str | None = None, difficulty: Difficulty | None = None, public: bool = False
) -> None:
    number = None if deal is None else read_deal_number(deal)
    searching = difficulty in (Difficulty.EASY, Difficulty.HARD) and not number
    if searching:
        call.reply.think()
    async with call.searching_for_game() if searching else nullcontext():
        table = await starting.practice(
            call.house, call.visitor, number=number, difficulty=difficulty, public=public
        )
        await open_table(call, table)


@control("deal:{number}")
async def practise_deal(call: Call, number: int) -> None:
    await practice(call, str(number))


@control("proven:{difficulty}")
async def proven_practice(call: Call, difficulty: Difficulty) -> None:
    await practice(call, difficulty=difficulty)


@control("practise:{turn}:{moves}")
async def practise_from(call: Call, turn: Turn, moves: int) -> None:
    table = await starting.practise_from(
        call.house, call.visitor, turn.game_id, moves, revision=turn.revision
    )
    await open_table(call, table)


async def current(call: Call) -> None:
    await open_table(call, await starting.current(call.house, call.visitor))


@control("open:{game_id}")
async def chosen(call: Call, game_id: str) -> None:
    await open_table(call, await turns.look(call.house, call.visitor, game_id))


def either_day(overlap: Overlap, todays_id: str) -> Message:
    """Yesterday's unfinished daily or puzzle, beside today's."""
    old, rules = overlap.unfinished, overlap.unfinished.kind.rules
    assert old.closes_at
    buttons = [
        Button(f"Finish {short_date(old.day)}", chosen.id(old.turn.game_id), Style.primary),
        Button(f"Play {short_date(overlap.today)}", todays_id),
    ]
    progress = "It" if rules.puzzle else f"You have **{old.layout.points:,}** points in it, and it"
    return Message(
        f"There's a new {rules.title.lower()}, but you haven't finished yesterday's. "
        f"{progress} closes {moment(old.closes_at)}.",
        [buttons],
    )
