"""Which of the bot's shards this process serves."""

import discord


def on_own_shards(client: discord.Client, server_id: int) -> bool:
    shard_ids = _shard_ids(client)
    return shard_ids is None or (server_id >> 22) % (client.shard_count or 1) in shard_ids


def share_of_shards(client: discord.Client) -> float:
    shard_ids = _shard_ids(client)
    return len(shard_ids) / (client.shard_count or 1) if shard_ids else 1


def _shard_ids(client: discord.Client) -> list[int] | None:
    return client.shard_ids if isinstance(client, discord.AutoShardedClient) else None
