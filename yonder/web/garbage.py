"""When a web process looks for cycles among its old objects.

A full collection stops every thread while it walks all cached matches, which can take half a second. Python
starts one whenever enough objects have been made, even if counting references has freed as many. Here one
starts only when memory has doubled from the most that was ever in use.
"""

import gc
import sys

GROWTH = 2
NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        gc.freeze()  # what is loaded by now stays, so collections need not walk it
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, NEVER)
        self.blocks = sys.getallocatedblocks()

    async def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > GROWTH * self.blocks:
            gc.collect()
            self.blocks = max(self.blocks, sys.getallocatedblocks())
