from collections.abc import Awaitable, Callable
from contextlib import ExitStack, nullcontext
from typing import Any

import orjson
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from records.match.refusal import Refusal
from yonder.web import admission, errors, limits, sizes

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HANDSHAKE = "websocket.http.response"  # ASGI's name for a plain reply to one

Application = Callable[[Any, Any, Any], Awaitable[None]]


class Guard(MiddlewareMixin):
    """Admits a request, sets the content security policy, and turns a view's refusal into a page."""

    def __call__(self, request: HttpRequest) -> Any:
        request.encoding = "utf-8"  # a request may name a charset that can spell half a character
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        with admission.serving():
            return super().__call__(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.path.startswith(errors.FOR_PROGRAMS):
            return None  # the API admits a request once it has read its token, and monitors never wait
        try:
            # The forms of visitors have rates, and a whole class may log in from one address.
            if request.user.is_authenticated or request.method != "POST":
                admission.admit(request)
        except (Refusal, InterfaceError, OperationalError) as error:
            return self.process_exception(request, error)  # Django calls it only for a view's errors
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        admission.admit_each_part(request, response)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.respond(request, refusal) if (refusal := errors.as_refusal(exception)) else None


def limit_body(application: Application) -> Application:
    """Refuses an oversized body as it arrives. Django would first spool all of it to disk."""

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        most, detail = sizes.BODY, f"A request's body is at most {sizes.BODY >> 10} KB."
        if scope["path"].endswith(sizes.UPLOADS):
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
            await refuse(send, refusal)
            return {"type": "http.disconnect"}

        try:
            with limits.UPLOADS.holding(_address(scope)) if most > sizes.BODY else nullcontext():
                await application(scope, counted, send)
        except Refusal as crowded:
            await refuse(send, crowded)

    return limited


def limit_sockets(application: Application) -> Application:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as stack:
            try:
                stack.enter_context(limits.SOCKETS.holding(_address(scope)))
            except Refusal as crowded:
                await refuse(send, crowded, HANDSHAKE)
            else:
                await application(scope, receive, send)

    return limited


def _address(scope: Any) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


async def refuse(send: Any, refusal: Refusal, reply: str = "http.response") -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": f"{reply}.start", "status": errors.STATUSES[refusal.code], "headers": headers})
    await send({"type": f"{reply}.body", "body": orjson.dumps(refusal.as_json())})
