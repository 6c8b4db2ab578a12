"""Who is at each table, added up over all web processes."""

from cachetools import TTLCache

from yonder.live.feed import Feed
from yonder.live.rooms import Rooms, encode

Attendance = dict[str, tuple[int, list[int]]]
FORGOTTEN_AFTER = 4  # seconds of silence from a process
MOST_PROCESSES = 1024


class Presence:
    def __init__(self, rooms: Rooms, feed: Feed) -> None:
        self.rooms, self.feed = rooms, feed
        self.elsewhere: TTLCache[str, Attendance] = TTLCache(MOST_PROCESSES, FORGOTTEN_AFTER)
        self.hear("whoever has not been heard yet", {})

    def hear(self, process: str, attendance: Attendance) -> None:
        self.elsewhere[process], self.feed.is_alone = attendance, False

    async def share(self) -> None:
        here = {match_id: room.attendance() for match_id, room in self.rooms.items()}
        self.feed.publish("presence", self.feed.name, here)
        self.feed.is_alone = not self.elsewhere
        everywhere = [here, *self.elsewhere.values()]
        for match_id, room in self.rooms.items():
            counts = [attendance[match_id] for attendance in everywhere if match_id in attendance]
            spectators = sum(watching for watching, _ in counts)
            seats = sorted({seat for _, present in counts for seat in present})
            frame = encode({"type": "presence", "spectators": spectators, "seats": seats})
            if frame != room.presence:
                room.presence = frame
                for viewer in room.viewers:
                    viewer.tell(frame)
