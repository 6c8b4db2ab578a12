"""Who is online, and who is at each table, added up over all web processes."""

from cachetools import TTLCache

from yonder.live import runtime
from yonder.live.rooms import encode

Attendance = dict[str, tuple[int, list[int]]]
FORGOTTEN_AFTER = 4  # seconds of silence from a process
MOST_PROCESSES, MOST_ONLINE = 1024, 1_000_000
STILL_ONLINE_FOR = 5  # seconds without a socket, as between two pages


def online() -> frozenset[int]:
    """The accounts that have a socket open in any web process. Any thread may ask."""
    return runtime.current().online


class Presence:
    def __init__(self, live: runtime.Runtime) -> None:
        self.live, self.rooms, self.feed = live, live.rooms, live.feed
        self.elsewhere: TTLCache[str, Attendance] = TTLCache(MOST_PROCESSES, FORGOTTEN_AFTER)
        self.seen: TTLCache[int, bool] = TTLCache(MOST_ONLINE, STILL_ONLINE_FOR)
        self.hear("whoever has not been heard yet", {}, [])

    def hear(self, process: str, attendance: Attendance, user_ids: list[int]) -> None:
        self.elsewhere[process], self.feed.is_alone = attendance, False
        self.seen.update(dict.fromkeys(user_ids, True))

    async def share(self) -> None:
        here = {match_id: room.attendance() for match_id, room in self.rooms.items()}
        user_ids = list({viewer.user_id for viewer in self.live.viewers() if viewer.user_id})
        self.feed.publish("presence", self.feed.name, here, user_ids)
        self.seen.update(dict.fromkeys(user_ids, True))
        self.live.online = frozenset(self.seen)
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
