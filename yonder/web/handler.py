"""Runs a request's middleware and view in one visit to its thread.

Every view is synchronous. Django's own ASGI handler would go to the thread and back for each step of each
middleware, which takes longer than most views do.
"""

from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class Handler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        try:
            await super().send_response(response, send)
        finally:
            # A response is part of a cycle, so what it holds would stay until the next full collection.
            for name in "data", "_container":
                vars(response).pop(name, None)
