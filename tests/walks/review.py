"""Reviews, wins, lines, answers, replays and shared results."""

from datetime import date

from bot.chat import ids
from bot.features.review.messages import ids as own
from bot.games.view import GameRef
from bot.kinds import Kind
from solitaire.moves import write_moves
from tests.support.puzzles import hard_puzzle
from tests.support.reviews import played
from tests.support.solver_games import plain_loss
from tests.support.winning import LOSING_LINE, WINNING_MOVES, WON_DEAL, moves_until

DAY = date(2026, 3, 10).toordinal()


async def newest(player):
    game, *_ = await player.games()
    return GameRef(game.id, game.revision)


async def given_up(player, line=None):
    if line:
        await player.move(line)
    await player.tap_id(ids.GIVE_UP(await newest(player)))
    return await newest(player)


async def tap_all(player, ref, *declared):
    for make in declared:
        await player.tap_id(make(ref))


async def walk(room):
    ann, bob, cy, di = map(room.player, ["Ann", "Bob", "Cy", "Di"])
    await room.set_daily()
    await room.set_puzzle()
    await _a_lost_deal(ann)
    await _short_games(di)
    await _a_win_made_harder(room.player("Ed"))

    await bob.slash("settings", autoplay=False, display="text")
    await bob.slash("puzzle")
    await bob.tap_id(ids.REVIEW(await newest(bob)))
    failed = await given_up(bob, hard_puzzle().dead_end)
    await tap_all(bob, failed, ids.REVIEW, ids.SHARE, own.SHOW_WIN, own.PRACTISE_WIN)
    await bob.tap_id(ids.ANSWER(DAY))
    await cy.slash("puzzle")
    await cy.move(hard_puzzle().solution)
    solved = await newest(cy)
    await cy.tap_id(ids.SHARE(solved))

    room.clock.set("2026-03-11T02:00Z")
    await tap_all(bob, failed, ids.REVIEW, own.TYPED_WIN)
    await bob.tap_id(ids.ANSWER(DAY))
    await tap_all(cy, solved, ids.REVIEW, own.SHOW_WIN)
    for custom_id in (
        *(own.ANSWER_STEP(DAY, index) for index in (0, 1, 999)),
        own.TYPED_ANSWER(DAY),
        *(own.PRACTISE_DAY(kind, DAY - 5) for kind in (Kind.PUZZLE, Kind.DAILY)),
        ids.ANSWER(1),
        ids.REVIEW_MINE(DAY),
    ):
        await cy.tap_id(custom_id)


async def _a_lost_deal(player):
    await player.slash("practice", deal=str(WON_DEAL))
    await player.move(LOSING_LINE)
    ref = await newest(player)
    review = await player.tap_id(ids.REVIEW(ref))
    moments = list(review.options.values())[:4]
    for _, custom_id in moments:
        screen = await player.tap_id(custom_id)
        for plan in screen.controls.values():
            if plan.startswith(f"{own.PLAN_STEP.verb}:"):
                await player.tap_id(plan)
    await player.tap_id(own.READ_OUT(ref, 0, 0))
    for moves in (0, 999):
        await player.tap_id(own.STEP(ref, moves, 0))
    await player.tap_id(ids.SHARE(ref))


async def _a_win_made_harder(player):
    await played(player, plain_loss(14), 14)
    review = await player.tap_id(ids.REVIEW(await newest(player)))
    await player.tap_id(next(iter(review.controls.values())))


async def _short_games(player):
    await player.slash("settings", autoplay=False)
    await player.slash("daily")
    secret = await given_up(player, "d")
    await tap_all(player, secret, ids.REVIEW, ids.REPLAY, ids.SHARE)
    await player.slash("practice", deal=str(WON_DEAL))
    await tap_all(
        player, await given_up(player, write_moves(moves_until(1))), ids.REPLAY, own.POST_REPLAY
    )
    await player.slash("practice", deal=str(WON_DEAL))
    nearly = await given_up(player, write_moves(WINNING_MOVES[:-8]))
    await tap_all(player, nearly, ids.REVIEW, own.SHOW_WIN, own.WATCH_WIN)
