"""The idle club's memory, a match with a crowd of spectators, and thousands of idle sockets."""

import argparse
import asyncio
import resource
import tempfile
import time
from itertools import cycle
from statistics import median

import orjson
import psutil
from websockets.asyncio.client import connect

from games.bots.kernels import cache
from tests.support.club import Club
from yonder.cli import between

SPECTATORS, IDLE, A_MATCH, AT_ONCE = 1000, 5000, 5, 50
OPENING = (
    "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 d2d4 b8d7"
)


def memory(club):
    """In MB. Pages that processes share are split among them."""
    return sum(psutil.Process(pid).memory_full_info().pss for pid in club.family()) / 1e6


async def frame_where(socket, wanted):
    while not wanted(frame := orjson.loads(await socket.recv())):
        pass
    return frame


async def open_all(visits):
    async def one(client, match):
        address = f"{client.url.replace('http', 'ws')}/ws/matches/{match}/"
        socket = await connect(
            address, additional_headers=client.headers, proxy=None, ping_interval=None, max_queue=None
        )
        await frame_where(socket, lambda frame: "state" in frame)
        return socket

    sockets = []
    for first in range(0, len(visits), AT_ONCE):
        sockets += await asyncio.gather(*(one(*visit) for visit in visits[first : first + AT_ONCE]))
    return sockets


async def watch(players, visitor):
    match = players[0].create(players[1], game="chess", clock={"initial": 3600, "increment": 0})
    sockets, times = await open_all([(who, match) for who in (*players, *[visitor] * SPECTATORS)]), []
    for mover, move in zip(cycle(sockets[:2]), OPENING.split()):

        def shows_it(frame, move=move):
            return frame.get("event", {}).get("move") == move

        await asyncio.sleep(0.5)
        sent = time.perf_counter()
        await mover.send(orjson.dumps({"type": "move", "move": move}), text=True)
        for socket in sockets:
            await frame_where(socket, shows_it)
        times.append(1000 * (time.perf_counter() - sent))
    await asyncio.gather(*(socket.close() for socket in sockets))
    print(f"{SPECTATORS:,} spectators all see a move in {median(times):.0f} ms, at worst {max(times):.0f}.")


async def idle(club, players, visitor, seconds):
    matches = [players[0].create(players[1], game="chess", clock={"days": 3}) for _ in range(IDLE // A_MATCH)]
    visits = [(who, match) for match in matches for who in (*players, *[visitor] * (A_MATCH - 2))]
    sockets, most = await open_all(visits), 0
    [web] = (psutil.Process(pid) for pid, command in club.family().items() if "yonder web" in command)
    began, used = time.monotonic(), sum(web.cpu_times()[:2])
    while time.monotonic() < began + seconds:
        await asyncio.sleep(5)
        most = max(most, web.memory_info().rss / 1e6)
    load = (sum(web.cpu_times()[:2]) - used) / (time.monotonic() - began)
    for socket in sockets:  # one that was closed raises
        await socket.send('{"type": "ping"}')
        await frame_where(socket, lambda frame: frame["type"] == "pong")
    print(f"{len(sockets):,} answer after {seconds} s. Web process: {most:.0f} MB, {load:.0%} of a core.")
    await asyncio.gather(*(socket.close() for socket in sockets))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=between(5, 3600), default=600, help="for which the sockets idle")
    seconds, most = parser.parse_args().seconds, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    cache.compile_missing()
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        players, visitor = club.start().members("north", "south"), club.visitor()
        time.sleep(15)
        print(f"The idle club, with its Postgres and Redis: {memory(club):.0f} MB.", flush=True)
        asyncio.run(watch(players, visitor))
        asyncio.run(idle(club, players, visitor, seconds))


if __name__ == "__main__":
    main()
