"""`yonder`, broken on purpose: it acknowledges a move at once, and commits it a second later."""

import asyncio
import sys
from contextlib import suppress

from records.append import Appender
from records.match.refusal import Refusal
from yonder.cli import main

commit, unfinished = Appender.append, set()


async def append(self, match_id, steps):
    async def later():
        await asyncio.sleep(1)
        with suppress(Refusal):
            await commit(self, match_id, steps)

    unfinished.add(task := asyncio.create_task(later()))
    task.add_done_callback(unfinished.discard)
    return True


if __name__ == "__main__":
    Appender.append = append
    sys.exit(main())
