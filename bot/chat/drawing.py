"""Draws tables off the event loop, one at a time."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import render

_THREAD = ThreadPoolExecutor(1, "drawing")
"""Pillow lets go of the GIL at every card, so more threads would spend their time trading it."""


async def draw_table(scene: render.Scene) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, render.draw_table, scene)
