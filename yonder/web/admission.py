"""A process works on one read and one write of a person at a time, so that nobody fills its threads or pool.

More would gain them little, as Python runs one thread at a time, and each busy thread slows everyone's moves.
"""

from collections.abc import AsyncIterable, AsyncIterator, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import cast

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from rest_framework.permissions import SAFE_METHODS

from records import waits
from yonder.web import limits
from yonder.web.queues import Queues

AT_ONCE, LONGEST_QUEUE = 1, 200

_people = Queues(AT_ONCE, ("rate_limited", "Too many of your requests are waiting. Let some end first."))
_request: ContextVar[ExitStack] = ContextVar("request")


@contextmanager
def serving() -> Iterator[None]:
    """Goes round a whole request, and gives up the place that `admit` takes in it."""
    with ExitStack() as stack:
        token = _request.set(stack)
        stack.callback(_request.reset, token)
        yield


def admit(request: HttpRequest) -> None:
    """Waits for a place. It is called once the request's user is known."""
    longest = LONGEST_QUEUE if settings.RATE_LIMITS else None
    with waits.self_inflicted():
        _request.get().enter_context(_people.admitted(_queue_of(request), longest))


def admit_each_part(request: HttpRequest, response: HttpResponseBase) -> None:
    """A stream is made after its view has returned, and holds no place while its reader is slow."""
    if isinstance(response, StreamingHttpResponse) and response.is_async:
        parts = cast(AsyncIterable[bytes], response.streaming_content)
        response.streaming_content = _admitted_parts(_queue_of(request), aiter(parts))


def _queue_of(request: HttpRequest) -> Hashable:
    return request.user.pk or limits.address(request), request.method in SAFE_METHODS


async def _admitted_parts(queue: Hashable, parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    async def next_part() -> bytes | None:
        return await anext(parts, None)

    def take() -> bytes | None:
        with _people.admitted(queue):
            return async_to_sync(next_part)()

    while (part := await sync_to_async(take)()) is not None:
        yield part
