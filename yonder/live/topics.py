"""A socket that says when something other than a log has changed. That is then fetched by HTTP."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from records.match.refusal import Refusal
from yonder.live import runtime
from yonder.live.rooms import Viewer
from yonder.live.socket_auth import credential_of, is_still_signed_in
from yonder.web import errors, limits, middleware

NO_LONGER_ALLOWED, INTERNAL_ERROR = 1008, 1011


async def refuse_handshake(socket: AsyncWebsocketConsumer, error: Exception) -> None:
    """With a 403 that gives no reason, unless trying again will help."""
    if not (refusal := errors.as_refusal(error)):
        raise error
    if refusal.code == "unavailable":
        await middleware.refuse(socket.base_send, refusal, middleware.HANDSHAKE)
    else:
        await socket.close()


class NoSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


class TopicSocket(AsyncWebsocketConsumer):
    """An app registers one in the ROUTES of its `consumers.py`."""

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
        """The topic to follow, or a Refusal. By default anyone may follow the route's `kind` and `id`."""
        return f"{route['kind']}/{route['id']}"

    async def connect(self) -> None:
        try:
            self.viewer = Viewer(await credential_of(runtime.database(), self.scope), None)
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
        return not self.viewer.credential or await is_still_signed_in(runtime.database(), self.scope)

    async def write(self) -> None:
        with suppress(OSError, RuntimeError):  # the client has left
            while True:
                await self.viewer.awake.wait()
                self.viewer.awake.clear()
                if self.viewer.must_revalidate:
                    self.viewer.must_revalidate = False
                    if not await self.is_still_admitted():
                        await self.close(NO_LONGER_ALLOWED)
                        return
                while self.viewer.notices:
                    await self.send(self.viewer.notices.popleft())
