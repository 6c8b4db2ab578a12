"""A socket that says when notes, a study or a tournament have changed. That is then fetched by HTTP."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from yonder.accounts.authentication import is_still_signed_in, socket_user
from yonder.play import actions
from yonder.play.live import runtime
from yonder.play.live.consumer import NO_LONGER_ALLOWED
from yonder.play.live.rooms import Viewer
from yonder.study import access
from yonder.web import errors


class NewsSocket(AsyncWebsocketConsumer):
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

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        try:
            user = await socket_user(self.scope)
            self.viewer = Viewer(user.pk if user else None, None)
            if route["kind"] == "studies":
                await database_sync_to_async(access.visit)(self.viewer.user_id, route["id"])
            elif route["kind"] == "notes":
                await actions.open_for(self.viewer.user_id, route["id"])
        except Exception as error:
            if not errors.as_refusal(error):
                raise
            await self.close()
            return
        await self.accept()
        self.topic, self.writer = f"{route['kind']}/{route['id']}", asyncio.create_task(self.write())
        runtime.current().topics.enter(self.topic, self.viewer)

    async def write(self) -> None:
        with suppress(OSError, RuntimeError):  # the client has left
            while True:
                await self.viewer.awake.wait()
                self.viewer.awake.clear()
                if self.viewer.doubted:
                    self.viewer.doubted = False
                    if not await is_still_signed_in(self.scope):
                        await self.close(NO_LONGER_ALLOWED)
                        return
                while self.viewer.notices:
                    await self.send(self.viewer.notices.popleft())
