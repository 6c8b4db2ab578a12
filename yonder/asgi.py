import sys
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.db.backends.signals import connection_created
from django.urls import get_resolver, re_path

django.setup(set_prefix=False)

from yonder.notices.live import BellSocket  # noqa: E402 (models need Django set up)
from yonder.play.live import keeper  # noqa: E402
from yonder.play.live.arrivals import timing_commands  # noqa: E402
from yonder.play.live.consumer import MatchSocket, NoSocket  # noqa: E402
from yonder.study.live import NewsSocket  # noqa: E402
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
    async with keeper.keeping():
        sys.setswitchinterval(SWITCH_INTERVAL)
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


routes: dict[str, Any] = {
    r"^ws/matches/(?P<id>[^/]+)/$": MatchSocket.as_asgi(),
    r"^ws/(?P<kind>notes|studies|tournaments|leagues)/(?P<id>[^/]+)/$": NewsSocket.as_asgi(),
    r"^ws/notices/$": BellSocket.as_asgi(),
    r"": NoSocket.as_asgi(),
}
sockets: list[Any] = [re_path(pattern, consumer) for pattern, consumer in routes.items()]
application = ProtocolTypeRouter(
    {
        "http": limit_body(timing_commands(Handler())),
        "websocket": limit_sockets(counting_sockets(CookieMiddleware(URLRouter(sockets)))),
        "lifespan": lifespan,
    }
)
