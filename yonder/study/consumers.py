from typing import Any

from channels.db import database_sync_to_async

from yonder.live.topics import TopicSocket
from yonder.play.queries import tables
from yonder.study.queries import readings


class NotesSocket(TopicSocket):
    async def admit(self, user_id: int | None, route: dict[str, Any]) -> str:
        await tables.open_table_async(user_id, route["id"])
        return await super().admit(user_id, route)


class StudySocket(TopicSocket):
    async def admit(self, user_id: int | None, route: dict[str, Any]) -> str:
        await database_sync_to_async(readings.visit_study)(user_id, route["id"])
        return await super().admit(user_id, route)


ROUTES = {
    r"^ws/(?P<kind>notes)/(?P<id>[^/]+)/$": NotesSocket,
    r"^ws/(?P<kind>studies)/(?P<id>[^/]+)/$": StudySocket,
}
