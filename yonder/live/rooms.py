"""The sockets of this process, by match."""

import asyncio
from collections import deque
from collections.abc import Collection
from typing import Any

import orjson

from records import disclosure, states
from records.table import Table
from yonder.live.socket_auth import Credential

MOST_UNSENT_NOTICES = 100


def encode(frame: dict[str, Any]) -> str:
    return orjson.dumps(frame).decode()


class Viewer:
    """One socket's place in the log. Events are read from there, so a slow reader piles nothing up."""

    def __init__(self, credential: Credential | None, named_seat: int | None) -> None:
        self.credential, self.named_seat = credential, named_seat
        self.user_id = credential.user_id if credential else None
        self.notices: deque[str] = deque(maxlen=MOST_UNSENT_NOTICES)
        self.must_revalidate = False
        self.awake = asyncio.Event()

    def tell(self, frame: str) -> None:
        self.notices.append(frame)
        self.awake.set()

    def revalidate(self) -> None:
        self.must_revalidate = True
        self.awake.set()


class LatestFrames(dict[int | None, str]):
    """By seat, a match's last event with its state. Each part is drawn once for all who see the same."""

    def __init__(self, table: Table) -> None:
        self.log, self.match = table.log, table.log.match
        self.state = states.for_everyone(table, self.match)
        is_open = disclosure.is_open(self.log)
        self.event = disclosure.event(self.log, self.match.seq, None) if is_open else None

    def __missing__(self, seat: int | None) -> str:
        event = self.event or disclosure.event(self.log, self.match.seq, seat)
        state = self.state | disclosure.for_viewer(self.log, self.match, seat)
        self[seat] = encode({"type": "event", "event": event, "state": state})
        return self[seat]


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.viewers: set[Viewer] = set()
        self.presence = ""
        self.latest: LatestFrames | None = None

    def seat_of(self, viewer: Viewer) -> int | None:
        named = viewer.named_seat
        is_held = named is not None and named in self.table.seats_of(viewer.user_id)
        return named if is_held else self.table.viewing_seat(viewer.user_id)

    def event_frame(self, seq: int, seat: int | None) -> str:
        return encode({"type": "event", "event": disclosure.event(self.table.log, seq, seat)})

    def latest_frame(self, seat: int | None) -> str:
        if self.latest is None or self.latest.match is not self.table.log.match:
            self.latest = LatestFrames(self.table)
        return self.latest[seat]

    def attendance(self) -> tuple[int, list[int]]:
        """How many only watch, and which seats are here."""
        held = [self.table.seats_of(viewer.user_id) for viewer in self.viewers]
        return held.count([]), sorted({seat for seats in held for seat in seats})


class Rooms(dict[str, Room]):
    def enter(self, table: Table, viewer: Viewer) -> Room:
        room = self.setdefault(table.id, Room(table))
        room.viewers.add(viewer)
        if room.presence:
            viewer.tell(room.presence)
        return room

    def leave(self, room: Room, viewer: Viewer) -> None:
        room.viewers.remove(viewer)
        if not room.viewers:
            del self[room.table.id]

    def wake(self, table: Table) -> None:
        """First those whose turn it is, as their clocks are running."""
        if room := self.get(table.id):
            movers = {table.seats[seat].user_id or 0 for seat in table.log.match.active_to_move}
            for viewer in room.viewers:
                if viewer.user_id in movers:
                    viewer.awake.set()
            for viewer in room.viewers:
                viewer.awake.set()

    def notify(
        self, match_id: str, frame: dict[str, Any], for_players: bool, spared: Collection[int]
    ) -> None:
        if room := self.get(match_id):
            text, is_open_chat = encode(frame), frame["type"] == "chat" and room.table.visibility != "private"
            for viewer in room.viewers:
                if is_open_chat and viewer.credential and viewer.credential.is_managed:
                    continue
                if viewer.user_id not in spared and (for_players or not room.table.seats_of(viewer.user_id)):
                    viewer.tell(text)


class Topics(dict[str, set[Viewer]]):
    """Sockets that follow something other than a log, such as a study."""

    def enter(self, topic: str, viewer: Viewer) -> None:
        self.setdefault(topic, set()).add(viewer)

    def leave(self, topic: str, viewer: Viewer) -> None:
        self[topic].remove(viewer)
        if not self[topic]:
            del self[topic]

    def tell(self, topic: str, frame: dict[str, Any]) -> None:
        for viewer in self.get(topic, ()):
            viewer.tell(encode(frame))
