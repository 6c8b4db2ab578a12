"""A socket's client cannot make the server hold more than a little of what it sends."""

import asyncio
import socket

import uvicorn
from websockets.asyncio.client import connect

from yonder.web.sockets import ImpatientSocket

FRAME, FRAMES = "x" * 50_000, 100


async def flood():
    """Returns how many frames were held while the app was busy, and those that it read afterwards."""
    is_free, read = asyncio.Event(), []

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await is_free.wait()
        while len(read) < FRAMES:
            read.append((await receive())["text"])
        await send({"type": "websocket.send", "text": "done"})

    async def send_all(client):
        for number in range(FRAMES):
            await client.send(f"{number}{FRAME}")
            await asyncio.sleep(0.002)  # so that each comes alone

    config = uvicorn.Config(
        app, ws=ImpatientSocket, ws_per_message_deflate=False, lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}/", proxy=None) as client:
            sending = asyncio.create_task(send_all(client))
            await asyncio.wait([sending], timeout=0.5)
            [held] = [one.queue.qsize() for one in server.server_state.connections]
            is_free.set()
            await sending
            await client.recv()
        server.should_exit = True
        await serving
    return held, read


def test_reading_stops_at_a_backlog_and_goes_on_after_it():
    held, read = asyncio.run(asyncio.wait_for(flood(), 30))
    assert held < 10
    assert read == [f"{number}{FRAME}" for number in range(FRAMES)]
