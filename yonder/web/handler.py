"""Serves a request in one visit to a thread.

Every view is synchronous. Django's own ASGI handler would start a thread for each request, and go there and
back for each signal and each step of each middleware, which takes longer than most views do.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

MOST_IDLE_THREADS = 32


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Each request has a thread to itself, as it may wait there, and a stream keeps its connection."""
        with suppress(RequestAborted), await self.read_body(receive) as body:
            thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, "request")
            async with ThreadSensitiveContext(executor=thread):
                response = await sync_to_async(self.respond)(scope, body)
                if response.streaming:
                    await self.stream(response, receive, send)
                else:
                    await self.send_response(response, send)
            if len(self.idle) < MOST_IDLE_THREADS:  # a thread that is not kept ends by itself
                self.idle.append(thread)

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        if not response.streaming:
            response.close()  # which gives the connection back
        return response  # type: ignore[no-any-return]

    async def stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until its end, or until the client leaves."""
        sending, leaving = (
            asyncio.create_task(self.send_response(response, send)),
            asyncio.ensure_future(receive()),
        )
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            leaving.cancel()
            await asyncio.wait([sending, leaving])
            await sync_to_async(response.close)()
        if not sending.cancelled():
            sending.result()

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        try:
            await super().send_response(response, send)
        finally:
            # A response is part of a cycle, so what it holds would stay until the next full collection.
            for name in "data", "_container":
                vars(response).pop(name, None)
