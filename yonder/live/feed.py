"""News between processes, over the channel layer.

All processes share one group, and news that comes up together travels as one message. So a move costs the
same however many watch it. Delivery is at most once: housekeeping makes up for what is lost.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

import orjson
from channels.layers import BaseChannelLayer, channel_layers
from redis import RedisError

logger = logging.getLogger(__name__)

GROUP = "news"
PATIENCE = 5  # seconds, or news would pile up behind a Redis that has gone silent


class Feed:
    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.layer: BaseChannelLayer = channel_layers["default"]
        self.is_alone = False  # as a club's only web process, which need not tell anyone of its moves
        self.unsent: list[tuple[Any, ...]] = []
        self.sending: asyncio.Task[None] | None = None

    def publish(self, *item: Any) -> None:
        """Never waits, so that Redis cannot hold up a move."""
        self.unsent.append(item)
        self.sending = self.sending or asyncio.create_task(self._send())

    async def _send(self) -> None:
        try:
            while self.unsent:
                items, self.unsent = self.unsent, []
                message = {"type": GROUP, "from": self.name, "items": orjson.dumps(items)}
                async with asyncio.timeout(PATIENCE):
                    await self.layer.group_send(GROUP, message)
        except (RedisError, OSError) as error:
            logger.warning("News was lost, as Redis is away: %r", error)
        finally:
            self.sending = None

    async def listen(self, hear: Callable[..., None]) -> None:
        """Calls `hear` with each item that another process publishes."""
        channel = await self._subscribe()
        while True:
            message = await self.layer.receive(channel)
            if message["from"] != self.name:
                for item in orjson.loads(message["items"]):
                    hear(*item)

    async def _subscribe(self) -> str:
        try:
            async with asyncio.timeout(PATIENCE):
                channel: str = await self.layer.new_channel()
                await self.layer.group_add(GROUP, channel)
                return channel
        except (RedisError, OSError, RuntimeError) as error:
            # If Redis is lost just now, this and the layer's receiver both reconnect, and read each other's
            # replies. Only a new connection ends that.
            await self.layer.flush()
            raise ConnectionError(f"Cannot subscribe to the news: {error!r}") from None
