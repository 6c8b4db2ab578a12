"""Drops a socket whose client does not read."""

from asyncio import TimerHandle

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

LONGEST_STALL = 10  # seconds for which the buffers on the way to a client may stay full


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
