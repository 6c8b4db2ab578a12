"""What the club changes in uvicorn's sockets: a stalled one is dropped, and there are fewer system calls."""

from asyncio import TimerHandle
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

LONGEST_STALL = 10  # seconds for which the buffers on the way to a client may stay full
MAY_WAIT = "may_wait"  # in a message: its frame goes with the next, or alone in the loop's next round


class ImpatientSocket(WebSocketsSansIOProtocol):
    """uvicorn would only close it, which waits for the client to read what is buffered, perhaps for ever."""

    stall: TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self.stall = self.loop.call_later(LONGEST_STALL, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.stall:
            self.stall.cancel()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after each frame, which takes system calls. Here only a backlog does that."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    async def send(self, message: Any) -> None:
        """A write costs more than drawing a frame does."""
        is_open = self.conn.state is State.OPEN and not self.disconnected
        if "text" not in message or not (is_open and self.writable.is_set()):
            await super().send(message)
            return
        self.conn.send_text(message["text"].encode())
        if message.get(MAY_WAIT):
            self.loop.call_soon(self.flush)
        else:
            self.flush()

    def flush(self) -> None:
        if (output := self.conn.data_to_send()) and not self.transport.is_closing():
            self.transport.write(b"".join(output))
