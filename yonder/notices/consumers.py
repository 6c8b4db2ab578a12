from typing import Any

from records.match.refusal import Refusal
from yonder.live import news
from yonder.live.topics import TopicSocket


class BellSocket(TopicSocket):
    """Says when the caller's notices have changed, or a live match of theirs has started."""

    async def admit(self, user_id: int | None, route: dict[str, Any]) -> str:
        if user_id is None:
            raise Refusal("not_authenticated", "Only a member has notices.")
        return news.topic_of_user(user_id)


ROUTES = {r"^ws/notices/$": BellSocket}
