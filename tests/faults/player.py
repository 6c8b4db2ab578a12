"""A client that does what docs/api.md asks of one, over a line that drops, repeats and delays its frames."""

import asyncio
import hashlib
import time
from contextlib import suppress
from itertools import count

import httpx
import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

FRAME_FAULTS = ("frame dropped", "answer dropped", "frame repeated", "frame delayed", "socket cut")
AMPLE = {"initial": 180, "increment": 2}  # so that only a fault can make a flag fall
SEND_AGAIN_AFTER, LOOK_EVERY = 1.5, 0.3  # seconds
OVER = ("finished", "aborted")
NOT_FROM_THE_LOG = ("id", "visibility", "seats", "imported", "rated")
# What a frame may be told after the match has moved on, or when it holds a guess at a word.
FAIR_REFUSALS = {"stale", "not_in_play", "out_of_turn", "illegal"}


def digest(state):
    replayable = {name: value for name, value in state.items() if name not in NOT_FROM_THE_LOG}
    return hashlib.sha256(orjson.dumps(replayable, option=orjson.OPT_SORT_KEYS)).digest()


class Player:
    """One seat of one match, or with no seat a spectator. It resigns after `stamina` moves."""

    def __init__(self, trial, match, seat, name, rng, stamina):
        self.trial, self.match, self.seat, self.name = trial, match, seat, name
        self.rng, self.stamina = rng, stamina
        self.web, self.socket, self.state = (seat or 0) % 2, None, None
        self.changed, self.answers, self.deaf_to = asyncio.Event(), {}, set()
        self.is_put_off = False  # by "Try again"
        # What the checks read
        self.events = []  # (seq, hash, move)
        self.states = {}  # seq → digest: of the first on each connection, and of the last of all
        self.acks = []  # (frame, seq); over HTTP there is no seq
        self.refusals = []  # (frame, code)
        self.surprises = []
        self.sent = {}  # key → when it first went out on a sound line, in milliseconds
        self.waits = []  # from the first sending of each frame to its answer

    async def run(self):
        playing = self.trial.spawn(self.play()) if self.stamina else None
        while not (self.state and self.state["status"] in OVER):
            try:
                await self.listen()
            except (OSError, TimeoutError, WebSocketException) as error:
                if isinstance(error, InvalidStatus) and error.response.status_code < 500:
                    self.surprises.append(f"its handshake got a {error.response.status_code}")
                self.web = 1 - self.web
                await asyncio.sleep(0.3)
        self.states[self.state["seq"]] = digest(self.state)
        if playing:
            await playing

    async def listen(self):
        after = self.events[-1][0] if self.events else 0
        address = (
            f"ws://127.0.0.1:{self.trial.cluster.webs[self.web].port}/ws/matches/{self.match}/?after={after}"
        )
        headers = self.trial.api.headers.get(self.name)
        async with connect(address, additional_headers=headers, proxy=None, max_size=None) as socket:
            try:
                while not (self.state and self.state["status"] in OVER):
                    self.hear(orjson.loads(await socket.recv()), socket)
            finally:
                self.socket = None

    def hear(self, frame, socket):
        if frame["type"] == "event":
            event = frame["event"]
            self.events.append((event["seq"], event["hash"], event.get("move")))
        elif frame["type"] == "state":
            self.socket = socket
            self.states[frame["state"]["seq"]] = digest(frame["state"])
        elif frame["type"] in ("ack", "error"):
            self.take_answer(frame["key"], frame.get("code"), frame.get("seq"))
        if "state" in frame:
            self.state = frame["state"]
            self.changed.set()

    def take_answer(self, key, code, seq=None):
        frame, answered = self.answers[key]
        if code is None:
            self.acks.append((frame, seq))
        elif code == "unavailable":
            self.trial.counts["try again"] += 1
            self.is_put_off = True
            return
        elif code in FAIR_REFUSALS:
            self.refusals.append((frame, code))
        else:
            self.surprises.append(f"{frame} was answered with {code}")
        if key in self.deaf_to:
            self.deaf_to.remove(key)
        elif not answered.is_set():
            answered.set()
            if code is None:
                self.trial.note_progress()

    async def play(self):
        for number in count():
            while not self.is_to_move():
                if self.state and self.state["status"] in OVER:
                    return
                self.changed.clear()
                await self.changed.wait()
            await self.think()
            state, frame = self.state, {"key": str(number)}
            if self.gives_up(number):
                await self.deliver(frame | {"type": "action", "action": "resign"})
            elif move := await self.trial.choose(self, state):
                await self.deliver(frame | {"type": "move", "move": move, "seq": state["seq"]})

    async def think(self):
        await asyncio.sleep(self.rng.uniform(0.05, 0.4))

    def gives_up(self, number):
        return number >= self.stamina or self.trial.is_ending

    def is_to_move(self):
        return self.state and self.seat in self.state["to_move"] and self.seat not in self.state["retired"]

    async def deliver(self, frame):
        """Sends a frame until it is answered. One in five goes by HTTP."""
        _, answered = self.answers[frame["key"]] = frame, asyncio.Event()
        by_http, began = self.rng.random() < 0.2, time.time() * 1000
        while not answered.is_set():
            self.is_put_off = False
            if by_http or self.state["status"] in OVER:
                await self.post(frame, self.web)
            elif self.socket:
                await self.send_badly(frame, self.trial.next_frame_fault())
            by_http, sent_on, deadline = False, self.socket, time.monotonic() + SEND_AGAIN_AFTER
            while not answered.is_set() and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    await asyncio.wait_for(answered.wait(), LOOK_EVERY)
                if self.is_put_off or not sent_on or self.socket is not sent_on:  # no answer will come
                    break
            if self.state["status"] in OVER and not answered.is_set():
                self.web = 1 - self.web
        self.waits.append((began, time.time() * 1000))

    async def send_badly(self, frame, fault):
        socket = self.socket
        if fault == "frame delayed":  # often so long that it arrives after its own repeat, and later moves
            self.trial.spawn(self.send(frame, socket, self.rng.uniform(0.2, 4)))
        elif fault != "frame dropped":
            if fault == "answer dropped":
                self.deaf_to.add(frame["key"])
            await self.send(frame, socket)
        if not fault:
            self.sent.setdefault(frame["key"], time.time() * 1000)
        if fault == "frame repeated":  # on this socket, and at the same time through the other process
            self.trial.spawn(self.post(frame, 1 - self.web))
            await self.send(frame, socket)
        elif fault == "socket cut":
            socket.transport.abort()

    async def send(self, frame, socket, delay=0):
        if delay:
            await asyncio.sleep(delay)
        with suppress(OSError, WebSocketException):
            await socket.send(orjson.dumps(frame), text=True)

    async def post(self, frame, web):
        route = f"matches/{self.match}/{frame['type']}s/"
        with suppress(httpx.TransportError):
            sent, is_queued = time.time() * 1000, self.trial.api.open_writes[web, self.name]
            reply = await self.trial.api.send(web, self.name, f"POST {route}", frame)
            if not is_queued:  # a wait behind one's own write is not given back
                self.sent.setdefault(frame["key"], sent)
            self.take_answer(frame["key"], None if reply.is_success else reply.json()["code"])
