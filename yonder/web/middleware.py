from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from records.match.refusal import Refusal
from yonder.web import errors, sizes

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

Application = Callable[[Any, Any, Any], Awaitable[None]]


class Guard(MiddlewareMixin):
    """Sets the content security policy, and turns a view's refusal into a page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.respond(request, refusal) if (refusal := errors.as_refusal(exception)) else None


def limit_body(application: Application) -> Application:
    """Refuses an oversized body as it arrives. Django would first spool all of it to disk."""

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        most, detail = sizes.BODY, f"A request's body is at most {sizes.BODY >> 10} KB."
        if scope["path"] == sizes.UPLOAD_PATH:
            most, detail = (
                most + sizes.UPLOAD,
                f"A file is at most {sizes.UPLOAD >> 20} MB. Split it between games.",
            )
        elif scope["path"].endswith(sizes.TOURNAMENT_UPLOADS):
            most, detail = (
                most + sizes.TOURNAMENT_FILE,
                f"A file is at most {sizes.TOURNAMENT_FILE >> 20} MB.",
            )
        refusal, received = Refusal("too_large", detail), 0
        announced = dict(scope["headers"]).get(b"content-length", b"")

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if max(received, int(announced) if announced.isdigit() else 0) <= most:
                return message
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
            await send({"type": "http.response.body", "body": orjson.dumps(refusal.as_json())})
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited
