import gc
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import get_resolver, re_path

django.setup(set_prefix=False)

from yonder.notices.live import BellSocket  # noqa: E402 (models need Django set up)
from yonder.play.live import keeper  # noqa: E402
from yonder.play.live.consumer import MatchSocket, NoSocket  # noqa: E402
from yonder.study.live import NewsSocket  # noqa: E402
from yonder.web.handler import Handler  # noqa: E402
from yonder.web.metrics import counting_sockets  # noqa: E402
from yonder.web.middleware import limit_body, limit_sockets  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    async with keeper.keeping():
        get_resolver().check()  # imports every view now, rather than in the first request
        gc.freeze()  # what is loaded by now stays, so collections need not walk it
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
        "http": limit_body(Handler()),
        "websocket": limit_sockets(counting_sockets(CookieMiddleware(URLRouter(sockets)))),
        "lifespan": lifespan,
    }
)
