"""What the club changes in uvicorn's sockets: a stalled one is dropped, and two frames can share a write."""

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

    async def send(self, message: Any) -> None:
        """A write costs more than drawing a frame does."""
        is_open = self.conn.state is State.OPEN and not self.disconnected
        if message.get(MAY_WAIT) and is_open and self.writable.is_set():
            self.conn.send_text(message["text"].encode())
            self.loop.call_soon(self.flush)
        else:
            await super().send(message)

    def flush(self) -> None:
        if (output := self.conn.data_to_send()) and not self.transport.is_closing():
            self.transport.write(b"".join(output))
