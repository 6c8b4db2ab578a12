"""The ASGI handler and the socket's writes, with stand-ins for the view and the network."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
import uvicorn
from asgiref.sync import sync_to_async
from django.core.signals import request_finished, request_started
from django.http import HttpResponse, StreamingHttpResponse
from uvicorn.server import ServerState
from websockets.protocol import State

from yonder.web import handler as handling
from yonder.web.sockets import MAY_WAIT, ImpatientSocket


@pytest.fixture
def finished(monkeypatch):
    """The thread in which each request ended, and so gave its connection back."""
    threads = []
    monkeypatch.setattr(request_started, "send", Mock())
    monkeypatch.setattr(request_finished, "send", lambda **_: threads.append(threading.current_thread()))
    return threads


def handler_of(view):
    handler = handling.Handler.__new__(handling.Handler)  # the middleware would index all static files
    handler.idle, handler.get_response = [], view
    return handler


async def ask(handler, leaves_after=None):
    """The reply's body."""
    incoming, parts = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": b"asked"})

    async def send(message):
        parts.append(message.get("body", b""))
        if parts[-1] == leaves_after:
            incoming.put_nowait({"type": "http.disconnect"})

    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    await asyncio.wait_for(handler(scope, incoming.get, send), 20)
    return b"".join(parts)


def run(coroutine):
    """In a thread, as a browser test may have left its own loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_requests_in_turn_share_a_thread(finished):
    handler = handler_of(lambda request: HttpResponse(request.body))
    assert [run(ask(handler)) for _ in range(3)] == [b"asked"] * 3
    assert len(finished) == 3
    assert len(set(finished)) == 1


def test_no_request_waits_for_a_thread_and_few_threads_are_kept(finished):
    all_in = threading.Barrier(handling.MOST_IDLE_THREADS + 3, timeout=20)
    handler = handler_of(lambda request: HttpResponse(str(all_in.wait())))

    async def crowd():
        return await asyncio.gather(*(ask(handler) for _ in range(all_in.parties)))

    assert len(set(run(crowd()))) == all_in.parties
    assert len(handler.idle) == handling.MOST_IDLE_THREADS


@pytest.mark.parametrize("ending", ["whole", "left", "failed"])
def test_a_stream_stays_in_its_thread_and_is_closed_however_it_ends(finished, ending):
    threads = []

    def note():
        threads.append(threading.current_thread())

    async def parts():
        await sync_to_async(note)()
        yield b"first"
        if ending == "failed":
            raise ValueError("broken")
        await asyncio.sleep(60 if ending == "left" else 0)
        yield b" last"

    handler = handler_of(lambda request: note() or StreamingHttpResponse(parts()))
    if ending == "failed":
        with pytest.raises(ValueError, match="broken"):
            run(ask(handler))
    elif ending == "left":
        assert run(ask(handler, leaves_after=b"first")) == b"first"
    else:
        assert run(ask(handler)) == b"first last"
    assert threads == finished * 2


def test_a_frame_that_may_wait_goes_with_the_next_or_else_alone():
    async def writes():
        socket = ImpatientSocket(uvicorn.Config(Mock(), log_config=None), ServerState(), {})
        socket.transport = Mock(is_closing=lambda: False)
        socket.conn.state, socket.handshake_complete = State.OPEN, True
        for text, may_wait in ("a", True), ("b", False), ("c", True):
            await socket.send({"type": "websocket.send", "text": text, MAY_WAIT: may_wait})
        await asyncio.sleep(0)
        return [call.args[0] for call in socket.transport.write.call_args_list]

    assert run(writes()) == [b"\x81\x01a\x81\x01b", b"\x81\x01c"]
