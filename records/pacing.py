"""Long work on the event loop, such as a replay, goes in slices between the moves of everyone else."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

SLICE = 0.0003  # seconds; a move takes about ten rounds of the loop, and may wait for a slice in each

Item = TypeVar("Item")


class Pacer:
    """However many long tasks there are, a round of the loop runs a slice of only one."""

    def __init__(self) -> None:
        self.queue = asyncio.Lock()

    async def pause(self) -> None:
        async with self.queue:
            await asyncio.sleep(0)

    async def each(self, items: Iterable[Item]) -> AsyncIterator[Item]:
        began = perf_counter()
        for item in items:
            if perf_counter() - began > SLICE:
                await self.pause()
                began = perf_counter()
            yield item
