"""`yonder`, broken on purpose: it acknowledges a move at once, and commits it a second later."""

import asyncio
import sys
from contextlib import suppress

from django.db.backends.signals import connection_created

from records.match.refusal import Refusal
from yonder.cli import main

unfinished = set()


def break_appending(**_):
    from records.append import Appender  # which needs Django to be set up

    async def append(self, match_id, steps, commit=Appender.append):
        async def later():
            await asyncio.sleep(1)
            with suppress(Refusal):
                await commit(self, match_id, steps)

        unfinished.add(task := asyncio.create_task(later()))
        task.add_done_callback(unfinished.discard)
        return True

    Appender.append = append
    connection_created.disconnect(break_appending)


if __name__ == "__main__":
    connection_created.connect(break_appending)
    sys.exit(main())
