"""Which of the bot's shards this process serves."""

from collections.abc import Sequence
from typing import NamedTuple

import discord


class Shards(NamedTuple):
    total: int
    ids: Sequence[int]

    @property
    def share(self) -> float:
        return len(self.ids) / self.total

    def serve(self, server_id: int) -> bool:
        return (server_id >> 22) % self.total in self.ids


def own_shards(client: discord.AutoShardedClient) -> Shards:
    total = client.shard_count or 1
    return Shards(total, client.shard_ids or range(total))
