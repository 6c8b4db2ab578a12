"""A socket that says when something other than a log has changed. That is then fetched by HTTP."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from records.match.refusal import Refusal
from yonder.accounts.tickets import is_still_signed_in, ticket_of
from yonder.play.live import runtime
from yonder.play.live.consumer import NO_LONGER_ALLOWED, refuse_handshake
from yonder.play.live.rooms import Viewer
from yonder.web import errors, limits


class TopicSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    topic = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with suppress(OSError):
                await super().__call__(scope, receive, send)
        finally:
            if self.topic:
                self.writer.cancel()
                runtime.current().topics.leave(self.topic, self.viewer)

    async def admit(self, user_id: int | None, route: dict[str, Any]) -> str:
        """The topic to follow. Raises Refusal."""
        raise NotImplementedError

    async def connect(self) -> None:
        try:
            self.viewer = Viewer(await ticket_of(runtime.database(), self.scope), None)
            topic = await self.admit(self.viewer.user_id, self.scope["url_route"]["kwargs"])
        except Exception as error:
            await refuse_handshake(self, error)
            return
        self.meter = limits.LocalMeter(limits.FRAMES)
        await self.accept()
        self.topic, self.writer = topic, asyncio.create_task(self.write())
        runtime.current().topics.enter(self.topic, self.viewer)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Frames mean nothing here, so too many get no error but an end."""
        try:
            self.meter.hit()
        except Refusal:
            with suppress(RuntimeError):  # it is closed already
                await self.close(NO_LONGER_ALLOWED)

    async def is_still_admitted(self) -> bool:
        try:
            await self.admit(self.viewer.user_id, self.scope["url_route"]["kwargs"])
        except Exception as error:
            if not errors.as_refusal(error):
                raise
            return False
        return not self.viewer.ticket or await is_still_signed_in(runtime.database(), self.scope)

    async def write(self) -> None:
        with suppress(OSError, RuntimeError):  # the client has left
            while True:
                await self.viewer.awake.wait()
                self.viewer.awake.clear()
                if self.viewer.doubted:
                    self.viewer.doubted = False
                    if not await self.is_still_admitted():
                        await self.close(NO_LONGER_ALLOWED)
                        return
                while self.viewer.notices:
                    await self.send(self.viewer.notices.popleft())
