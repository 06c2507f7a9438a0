"""`Share` and `Replay`, which show a finished game to others, and the animation of any game."""

from functools import partial

import render
from bot.chat import ids
from bot.chat.context import Context, with_names
from bot.chat.message import Attachment
from bot.chat.router import Routes
from bot.features.review import service
from bot.features.review.messages import ids as review_ids
from bot.features.review.messages.pictures import replay_frames
from bot.features.review.messages.sharing import replay_message, result_card
from bot.features.review.replays import Replay
from bot.features.stats import service as stats
from bot.games.view import GameRef
from bot.languages import _, current, speaking
from solitaire.cards import ALL_CARDS
from solitaire.errors import Refusal

routes = Routes()


@routes.tap(ids.SHARE)
async def share(ctx: Context, ref: GameRef) -> None:
    _check_may_post(ctx)
    game = await service.replay(ctx.services, ctx.user, ref)
    player = ctx.user.name_here
    streak = await stats.streak_after(ctx.services, ctx.user, ref.game_id)
    with ctx.posted.once(share, game.table.ref, ctx.user.channel_id), speaking(ctx.public_language):
        await with_names(lambda name: ctx.reply.send(result_card(game, name(player), streak)))


@routes.tap(ids.REPLAY)
async def replay(ctx: Context, ref: GameRef) -> None:
    await _send_replay(ctx, ref, public=False)


@routes.tap(review_ids.POST_REPLAY)
async def post_replay(ctx: Context, ref: GameRef) -> None:
    _check_may_post(ctx)
    with ctx.posted.once(post_replay, ref, ctx.user.id, ctx.user.channel_id):
        await _send_replay(ctx, ref, public=True)


def check_may_animate(ctx: Context) -> None:
    if not ctx.may_attach:
        raise Refusal("I may not attach files here. Open this game from /stats in a DM with me.")


async def animation(ctx: Context, game: Replay, start: int = 0) -> Attachment:
    """Animate a game from the position after `start` moves."""
    job = partial(render.draw_replay, replay_frames(game, start), ctx.interaction.filesize_limit)
    gif = await ctx.services.workers.run(job, player_id=ctx.user.id)
    described = _(
        "An animation, ending with {up} of {total} up.",
        up=game.layouts[-1].cards_up,
        total=ALL_CARDS,
    )
    return Attachment("replay.gif", gif, described)


def _check_may_post(ctx: Context) -> None:
    """Refuse where nobody else would see a post. From a DM with the bot, it can be forwarded."""
    if ctx.user.server_id:
        ctx.check_can_be_public()


async def _send_replay(ctx: Context, ref: GameRef, *, public: bool) -> None:
    check_may_animate(ctx)
    if not public:
        # A post skips this, or Discord would show it as an answer to a private message.
        ctx.reply.think()
    await ctx.step_aside()
    game = await service.replay(ctx.services, ctx.user, ref)
    with speaking(ctx.public_language if public and not game.table.secret else current()):
        gif, player = await animation(ctx, game), ctx.user.name_here
        await with_names(
            lambda name: ctx.reply.send(replay_message(game, name(player), gif, public=public))
        )
