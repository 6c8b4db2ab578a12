from typing import Any

from channels.db import database_sync_to_async

from yonder.play import actions
from yonder.play.live.topics import TopicSocket
from yonder.study import access


class NewsSocket(TopicSocket):
    """Says when notes, a study, a tournament or a league have changed."""

    async def admit(self, user_id: int | None, route: dict[str, Any]) -> str:
        if route["kind"] == "studies":
            await database_sync_to_async(access.visit)(user_id, route["id"])
        elif route["kind"] == "notes":
            await actions.open_for(user_id, route["id"])
        return f"{route['kind']}/{route['id']}"
