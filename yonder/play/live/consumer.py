import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from records import heartbeat
from records.match.refusal import Refusal
from yonder.accounts.tickets import renewed, ticket_of
from yonder.play import access, actions, presenting
from yonder.play.api import shapes
from yonder.play.live import runtime
from yonder.play.live.rooms import Room, Viewer, encode
from yonder.web import errors, limits, middleware, sizes
from yonder.web.json import checked, read_object

logger = logging.getLogger(__name__)

FRAMES = {"move": shapes.MOVE, "action": shapes.ACTION}
NO_LONGER_ALLOWED, INTERNAL_ERROR = 1008, 1011


async def refuse_handshake(socket: AsyncWebsocketConsumer, error: Exception) -> None:
    """With a 403 that gives no reason, unless trying again will help."""
    if not (refusal := errors.as_refusal(error)):
        raise error
    if refusal.code == "unavailable":
        await middleware.refuse(socket.base_send, refusal, middleware.HANDSHAKE)
    else:
        await socket.close()


class NoSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


class MatchSocket(AsyncWebsocketConsumer):
    room: Room | None = None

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
        # Channels would first visit a thread to close old ORM connections. Frames use none.
        if message["type"] == "websocket.receive":
            await self.receive(message.get("text"), message.get("bytes"))
        else:
            await super().dispatch(message)

    async def connect(self) -> None:
        await runtime.current().store.pacer.pause()  # many may come at once
        try:
            query = checked(shapes.FOLLOWING, dict(parse_qsl(self.scope["query_string"].decode("latin-1"))))
            self.viewer = Viewer(await ticket_of(runtime.database(), self.scope), query.get("seat"))
            table = await actions.open_for(self.viewer.user_id, self.scope["url_route"]["kwargs"]["id"])
            access.viewing_seat(table, self.viewer.user_id, self.viewer.named_seat)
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
                encode({"type": "state", "state": presenting.state(room.table, room.seat_of(viewer))})
            )
            self.greeted.set()
            while True:
                viewer.awake.clear()
                if viewer.doubted:
                    viewer.doubted = False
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
        if not (ticket := await renewed(runtime.database(), self.scope)):
            return False
        if ticket.user_id != self.viewer.user_id:
            try:
                await runtime.current().store.catch_up(room.table)
            except Refusal:
                return False
        self.viewer.ticket, self.viewer.user_id = ticket, ticket.user_id
        return True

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
        key = frame.get("key")
        with suppress(RuntimeError):  # the writer has closed the socket
            await self.send(encode(reply | {"key": key if isinstance(key, str | int) else None}))
        if reply["type"] != "ack":
            await runtime.current().store.pacer.pause()  # or a heap of such frames would hold the loop

    def read(self, data: str | bytes) -> dict[str, Any]:
        try:
            if len(data) > sizes.FRAME:
                raise Refusal("too_large", f"A frame is at most {sizes.FRAME >> 10} KB.")
            return read_object(data)
        except Refusal:
            self.meter.hit()
            raise

    async def answer(self, frame: dict[str, Any]) -> dict[str, Any]:
        if frame.get("type") == "ping":  # browsers cannot see the protocol's own pings
            return {"type": "pong", "now": heartbeat.now()}
        shape = FRAMES.get(str(frame.get("type")))
        if shape is None or self.room is None:
            raise Refusal("bad_request", 'type: It must be "move" or "action".')
        request = {"seat": self.viewer.named_seat} | checked(shape, frame)
        receipt = await actions.act(self.viewer.user_id, self.room.table, request)
        return {"type": "ack", "seq": receipt.seq}
