"""Serves static files from memory: a match's page asks for dozens, and each costs Django milliseconds."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

Application = Callable[[Any, Any, Any], Awaitable[None]]
OTHER_CONDITIONS = {b"range", b"if-modified-since"}


class Reply(NamedTuple):
    headers: dict[bytes, bytes]
    body: bytes

    async def send_whole(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": [*self.headers.items()]})
        await send({"type": "http.response.body", "body": self.body})

    async def send_unchanged(self, send: Any) -> None:
        headers = [header for header in self.headers.items() if header[0] != b"content-length"]
        await send({"type": "http.response.start", "status": 304, "headers": headers})
        await send({"type": "http.response.body"})


def remembering(application: Application, prefix: str) -> Application:
    """Keeps the application's first whole reply for each file, as the files are fixed while it runs."""
    replies: dict[str, Reply] = {}

    async def learn(scope: Any, receive: Any, send: Any) -> None:
        messages = []

        async def noting(message: Any) -> None:
            messages.append(message)
            await send(message)

        await application(scope, receive, noting)
        if len(messages) > 1 and messages[0]["status"] == 200 and not messages[-1].get("more_body"):
            headers = {name.lower(): value for name, value in messages[0]["headers"]}
            is_lasting = headers.get(b"cache-control") != b"no-store"  # or made-up builds would fill memory
            if is_lasting and b"etag" in headers and b"vary" not in headers:
                replies[scope["path"]] = Reply(headers, b"".join(part.get("body", b"") for part in messages))

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        if scope.get("method") != "GET" or not scope["path"].startswith(prefix):
            await application(scope, receive, send)
        elif not (reply := replies.get(scope["path"])):
            await learn(scope, receive, send)
        elif (asked := dict(scope["headers"])).get(b"if-none-match") == reply.headers[b"etag"]:
            await reply.send_unchanged(send)
        elif asked.keys() & OTHER_CONDITIONS:
            await application(scope, receive, send)
        else:
            await reply.send_whole(send)

    return answer
