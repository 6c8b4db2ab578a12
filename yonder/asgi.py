import sys
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.db.backends.signals import connection_created
from django.urls import get_resolver, re_path

django.setup(set_prefix=False)

from yonder.live import housekeeping  # noqa: E402 (models need Django set up)
from yonder.live.arrivals import timing_commands  # noqa: E402
from yonder.live.topics import NoSocket  # noqa: E402
from yonder.web.apps import modules_of_apps  # noqa: E402
from yonder.web.handler import Handler  # noqa: E402
from yonder.web.locking import limit_lock_waits  # noqa: E402
from yonder.web.metrics import counting_sockets  # noqa: E402
from yonder.web.middleware import limit_body, limit_sockets  # noqa: E402

# Seconds. A move gives up Python's lock about ten times, and waits this long each time for a busy view.
SWITCH_INTERVAL = 0.0002

connection_created.connect(limit_lock_waits)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    get_resolver().check()  # imports every view now, rather than in the first request
    async with housekeeping.running():
        sys.setswitchinterval(SWITCH_INTERVAL)
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


routes: dict[str, Any] = {
    path: one for app in modules_of_apps("consumers") for path, one in app.ROUTES.items()
}
routes[""] = NoSocket
sockets: list[Any] = [re_path(path, socket.as_asgi()) for path, socket in routes.items()]
application = ProtocolTypeRouter(
    {
        "http": limit_body(timing_commands(Handler())),
        "websocket": limit_sockets(counting_sockets(CookieMiddleware(URLRouter(sockets)))),
        "lifespan": lifespan,
    }
)
