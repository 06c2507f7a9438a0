"""Sends each server's daily post, and keeps the standings on it up to date."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.chat import text
from bot.chat.boards import daily_panel, entrant
from bot.chat.call import with_names
from bot.chat.codes import Code
from bot.chat.message import Message, Panel
from bot.chat.text import Namer, counted, moment, short_date
from bot.chat.ways_in import DAILY, HELP
from bot.play import announcing
from bot.play.announcing import Bulletin
from bot.play.house import House
from bot.store.records import Announcement, Post

log = logging.getLogger(__name__)
Job = TypeVar("Job")

_AT_ONCE = 6
_UNSURE = (discord.DiscordServerError, aiohttp.ClientError, OSError)
"""Errors after which a request may or may not have been carried out."""


class Announcer:
    """Any process may post for any server: the database decides which one does."""

    def __init__(self, client: discord.Client, house: House, stopping: asyncio.Event) -> None:
        self._client, self._house, self._stopping = client, house, stopping

    async def catch_up(self) -> None:
        await self._each(self._post, await announcing.due(self._house))
        await self._each(self._refresh, await announcing.outdated(self._house))

    async def _each(self, do: Callable[[Job], Awaitable[None]], jobs: Sequence[Job]) -> None:
        """A few at a time. One server's trouble never holds up another's post."""
        for start in range(0, len(jobs), _AT_ONCE):
            if self._stopping.is_set():
                return
            batch = map(do, jobs[start : start + _AT_ONCE])
            for error in filter(None, await asyncio.gather(*batch, return_exceptions=True)):
                log.error("A daily post failed.", exc_info=error)

    async def _post(self, announcement: Announcement) -> None:
        if (claimed := await announcing.claim(self._house, announcement)) is None:
            return
        post, news = claimed
        channel = self._client.get_partial_messageable(post.channel_id)
        roles = [discord.Object(announcement.role_id)] if announcement.role_id else []
        pings = discord.AllowedMentions(everyone=False, users=False, roles=roles)
        nonce = f"{post.server_id:x}{post.day:%m%d}"  # Discord drops a quick repeat of it.

        def send(name: Namer) -> Awaitable[discord.Message]:
            message = post_message(news, announcement.role_id, name)
            return channel.send(**message.to_send(), allowed_mentions=pings, nonce=nonce)

        try:
            message = await with_names(send)
        except aiohttp.ClientConnectorError:
            log.warning("Discord is out of reach. The post for server %d waits.", post.server_id)
            await announcing.note_never_sent(self._house, post)
        except _UNSURE as error:
            # Sending it again could make two, which is worse than none.
            log.warning("The post for server %d may be lost: %r", post.server_id, error)
        except discord.HTTPException as error:
            log.warning("Discord refused the post for server %d: %s", post.server_id, error)
            gone = error.code == Code.UNKNOWN_CHANNEL
            await announcing.note_refused(self._house, post, for_good=gone)
        else:
            sent = replace(post, message_id=message.id, digest=_digest(news))
            await announcing.note_sent(self._house, sent)

    async def _refresh(self, post: Post) -> None:
        news = await announcing.claim_refresh(self._house, post)
        if news is None or post.message_id is None or _digest(news) == post.digest:
            return
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(post.message_id)
        post = replace(post, stale=False)
        try:
            await with_names(
                lambda name: message.edit(embeds=post_message(news, None, name).embeds())
            )
            post = replace(post, digest=_digest(news))
        except _UNSURE:
            post = replace(post, stale=True)
        except discord.HTTPException as error:
            log.info("The post in server %d could not be edited: %s", post.server_id, error)
            if error.code in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE):
                post = replace(post, message_id=None)
        await announcing.note_refreshed(self._house, post)


def post_message(news: Bulletin, role_id: int | None, name: Namer) -> Message:
    ping = f" <@&{role_id}>" if role_id else ""
    words = (
        f"**The Forty Thieves daily for {short_date(news.day)} is dealt.**{ping}\n"
        f"One deal for everyone, one attempt, and it can be won. Closes {moment(news.closes_at)}."
    )
    today = daily_panel(news.day, news.standings, name)
    panels = [today if news.standings.rows else today._replace(body="Nobody yet. Be the first!")]
    if news.closed.rows:
        panels.append(daily_panel(news.closed_day, news.closed, name, "Final results"))
    if news.champions:
        names = ", ".join(entrant(row.entry, name) for row in news.champions)
        title = f"👑 Champion{'s' if len(news.champions) > 1 else ''} of {news.month:%B}"
        points = counted(news.champions[0].entry.score, "point")
        panels.append(Panel(title, f"{names} · **{points}** in the month's dailies"))
    return Message(words, [[DAILY, HELP]], panels)


def _digest(news: Bulletin) -> str:
    panels = post_message(news, None, text.name).panels
    return hashlib.sha256(repr(panels).encode()).hexdigest()[:16]
