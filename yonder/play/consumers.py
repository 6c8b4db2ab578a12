import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from records import heartbeat, states
from records.match.refusal import Refusal
from yonder.live import runtime
from yonder.live.rooms import Room, Viewer, encode
from yonder.live.socket_auth import credential_of, renewed
from yonder.live.topics import INTERNAL_ERROR, NO_LONGER_ALLOWED, refuse_handshake
from yonder.play.actions import moves
from yonder.play.api import serializers
from yonder.play.queries import tables
from yonder.web import errors, limits, sizes
from yonder.web.json import read_object
from yonder.web.serializers import checked
from yonder.web.sockets import MAY_WAIT

logger = logging.getLogger(__name__)

FRAMES = {"move": serializers.MoveSerializer, "action": serializers.ActionSerializer}


class MatchSocket(AsyncWebsocketConsumer):
    room: Room | None = None
    base_send: Any  # Channels' own type has no room for MAY_WAIT

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # News comes through the process's one feed. Channels' own loop, made to wait for a socket's channel
        # too, would start a task for each frame.
        self.scope, self.base_send = scope, send
        try:
            while True:
                await self.dispatch(await receive())
        except (StopConsumer, OSError):
            pass  # the client has left, perhaps while it was being answered
        finally:
            if self.room:
                self.writer.cancel()
                runtime.current().rooms.leave(self.room, self.viewer)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit a thread to close old ORM connections. This socket uses none.
        if message["type"] == "websocket.receive":
            await self.receive(message.get("text"), message.get("bytes"))
        elif message["type"] == "websocket.connect":
            await self.connect()
        else:
            raise StopConsumer

    async def connect(self) -> None:
        await runtime.current().store.pacer.pause()  # many may come at once
        try:
            query = checked(
                serializers.FollowingSerializer, dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
            )
            self.viewer = Viewer(await credential_of(runtime.database(), self.scope), query.get("seat"))
            table = await tables.open_table_async(
                self.viewer.user_id, self.scope["url_route"]["kwargs"]["id"]
            )
            table.viewing_seat(self.viewer.user_id, self.viewer.named_seat)
        except Exception as error:
            await refuse_handshake(self, error)
            return
        self.meter = limits.LocalMeter(limits.FRAMES)
        self.greeted = asyncio.Event()
        await self.accept()
        self.room = runtime.current().rooms.enter(table, self.viewer)
        self.writer = asyncio.create_task(self.write(self.room, query.get("after")))
        await self.greeted.wait()

    async def write(self, room: Room, after: int | None) -> None:
        """Sends every event once and in order, from the log in memory."""
        log, viewer = room.table.log, self.viewer
        try:
            sent = log.seq if after is None else min(after, log.seq)
            while sent < log.seq:
                sent = await self.send_events(room, sent, log.seq)
            await self.send(
                encode({"type": "state", "state": states.state(room.table, room.seat_of(viewer))})
            )
            self.greeted.set()
            while True:
                viewer.awake.clear()
                if viewer.must_revalidate:
                    viewer.must_revalidate = False
                    if not await self.is_still_signed_in(room):
                        viewer.user_id = None
                        await self.close(NO_LONGER_ALLOWED)
                        return
                elif sent < log.seq - 1:
                    sent = await self.send_events(room, sent, log.seq - 1)
                elif sent < log.seq:
                    sent += 1
                    await self.send(room.latest_frame(room.seat_of(viewer)))
                elif viewer.notices:
                    await self.send(viewer.notices.popleft())
                else:
                    await viewer.awake.wait()
        except (OSError, RuntimeError):
            pass  # the client has left
        except Exception:
            logger.exception("A frame of match %s could not be drawn.", room.table.id)
            await self.close(INTERNAL_ERROR)
        finally:
            self.greeted.set()

    async def send_events(self, room: Room, after: int, last: int) -> int:
        async for seq in runtime.current().store.pacer.each(range(after + 1, last + 1)):
            await self.send(room.event_frame(seq, room.seat_of(self.viewer)))
        return last

    async def is_still_signed_in(self, room: Room) -> bool:
        """A guest who logs in stays, as the member to whom their seats have passed."""
        if not (credential := await renewed(runtime.database(), self.scope)):
            return False
        if credential.user_id != self.viewer.user_id:
            try:
                await runtime.current().store.catch_up(room.table)
            except Refusal:
                return False
        self.viewer.credential, self.viewer.user_id = credential, credential.user_id
        try:
            return await tables.is_admitted_async(room.table, credential.user_id)  # a coach may have left
        except Refusal:
            return False

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame: dict[str, Any] = {}
        try:
            frame = self.read(text_data or bytes_data or "")
            self.meter.hit()
            reply = await self.answer(frame)
        except Refusal as refusal:
            reply = {"type": "error", **refusal.as_json()}
        except Exception:
            logger.exception("A frame could not be answered.")
            reply = {"type": "error", **errors.SERVER_ERROR.as_json()}
        key, is_ack = frame.get("key"), reply["type"] == "ack"
        text = encode(reply | {"key": key if isinstance(key, str | int) else None})
        with suppress(RuntimeError):  # the writer has closed the socket
            await self.base_send({"type": "websocket.send", "text": text, MAY_WAIT: is_ack})  # for its event
        if not is_ack:
            await runtime.current().store.pacer.pause()  # or a heap of such frames would hold the loop

    def read(self, data: str | bytes) -> dict[str, Any]:
        try:
            if len(data) > sizes.FRAME:
                raise Refusal("too_large", "A frame is at most {most} KB.", most=sizes.FRAME >> 10)
            return read_object(data)
        except Refusal:
            self.meter.hit()
            raise

    async def answer(self, frame: dict[str, Any]) -> dict[str, Any]:
        if frame.get("type") == "ping":  # browsers cannot see the protocol's own pings
            return {"type": "pong", "now": heartbeat.now()}
        shape = FRAMES.get(str(frame.get("type")))
        if shape is None or self.room is None:
            raise Refusal("bad_request", 'It must be "move" or "action".', field="type")
        request = {"seat": self.viewer.named_seat} | checked(shape, frame)
        receipt = await moves.act(self.viewer.user_id, self.room.table, request)
        return {"type": "ack", "seq": receipt.seq}


ROUTES = {r"^ws/matches/(?P<id>[^/]+)/$": MatchSocket}
