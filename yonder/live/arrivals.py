"""A command that comes by HTTP waits from its arrival, not from when a thread and a connection are free."""

import re
from typing import Any

from records import heartbeat
from yonder.live import runtime
from yonder.web.middleware import Application

COMMAND = re.compile(r"/api/v1/matches/([a-z0-9]{1,32})/(?:moves|actions)/")
UNAVAILABLE = 503


def timing_commands(application: Application) -> Application:
    async def timed(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "POST" or not (route := COMMAND.fullmatch(scope["path"])):
            await application(scope, receive, send)
            return
        waits = runtime.current().store.waits

        async def arriving() -> Any:
            message = await receive()
            # Only from the body's last byte, or a player could choose the move while the wait runs.
            if message["type"] == "http.request" and not message.get("more_body"):
                wait.since, wait.counts = heartbeat.now(), True
            return message

        async def answering(message: Any) -> None:
            if message.get("status") == UNAVAILABLE:
                waits.owe(wait.match_id, wait.since)
            await send(message)

        with waits.of(route[1]) as wait:
            wait.counts = False
            await application(scope, arriving, answering)

    return timed
