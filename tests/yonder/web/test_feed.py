"""News between processes."""

import asyncio
from contextlib import suppress

import pytest
import redis
from django.conf import settings

from yonder.live.feed import Feed
from yonder.live.housekeeping import every


@pytest.mark.parametrize("rounds", range(6), ids=lambda rounds: f"{rounds} rounds of the loop later")
def test_a_process_that_loses_redis_while_it_subscribes_hears_the_news(db, caplog, rounds):
    async def first_news():
        listener, sender, heard = Feed(), Feed(), []
        group_add, losses = listener.layer.group_add, iter(range(2))

        async def after_a_loss(*arguments):
            if next(losses, None) is not None:
                await asyncio.sleep(0.05)  # so that the layer's receiver reads
                with redis.from_url(settings.REDIS_URL) as server:
                    server.client_kill_filter(_type="pubsub")
                for _ in range(rounds):
                    await asyncio.sleep(0)
            await group_add(*arguments)

        async def listen():
            await listener.listen(lambda *item: heard.append(item))

        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(vars(listener.layer), "group_add", after_a_loss)
            listening = asyncio.create_task(every(0.1, listen))
            with suppress(TimeoutError):
                async with asyncio.timeout(60):
                    while not heard:
                        sender.publish("topic", "lobby")
                        await asyncio.sleep(0.05)
            listening.cancel()
        return heard[:1]

    assert asyncio.run(first_news()) == [("topic", "lobby")]
    assert "listen failed" not in caplog.text
