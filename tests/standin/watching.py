"""Reads what a bot with METRICS_PORT set shows to its host."""

import aiohttp
from prometheus_client.parser import text_string_to_metric_families


async def health(port):
    return await _get(port, "/healthz")


async def metrics(port):
    """Each sample's value, by its name followed by the values of its labels."""
    _, text = await _get(port, "/metrics")
    samples = (it for family in text_string_to_metric_families(text) for it in family.samples)
    return {" ".join([it.name, *it.labels.values()]): it.value for it in samples}


async def _get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()
