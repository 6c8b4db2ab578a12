"""The longest game that can be imported, and a reader that takes its events as fast as they come."""

import socket

from records.formats.record import MOST_EVENTS

HANDSHAKE = (
    "GET /ws/matches/{match}/?after=0 HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
LAST_FRAME = b'{"type":"state"'


def import_longest(client, name="Long", **fields):
    moves = "Nf3 Nf6 Ng1 Ng8 " * (MOST_EVENTS // 4 - 1)
    [match] = client.imported(f'[Event "{name}"]\n\n{moves}*', **fields)["matches"]
    return match


def read_whole_log(port, match):
    """Gives the number of bytes. A WebSocket library would be slower than the club, and hold it back."""
    with socket.create_connection(("127.0.0.1", port), timeout=300) as line:
        line.sendall(HANDSHAKE.format(match=match).encode())
        size, tail = 0, b""
        while LAST_FRAME not in tail:
            received = line.recv(1 << 20)
            assert received, tail[-300:]
            size, tail = size + len(received), tail[-len(LAST_FRAME) :] + received
    return size
