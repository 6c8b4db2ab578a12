"""Until a match is over, its players do not hear spectators, who might help them."""

from typing import Any

from django.db.models import QuerySet

from records.match.events import stamp, to_time
from records.table import Table
from yonder.accounts import classmates
from yonder.accounts.queries import blocked_by
from yonder.play.models import ChatMessage

SHOWN = 200


def heard_by(user_id: int | None, table: Table) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=table.id).exclude(author__in=blocked_by(user_id))
    if table.visibility != "private":
        messages = messages.exclude(classmates.is_managed(user_id))
    if table.seats_of(user_id) and not table.log.match.over:
        messages = messages.filter(by_player=True)
    return messages.select_related("author")


def in_room(room: str) -> QuerySet[ChatMessage]:
    return ChatMessage.objects.filter(room=room).exclude(room="").select_related("author").order_by("id")


def read_by(user_id: int | None, room: str, most: int = SHOWN) -> list[ChatMessage]:
    """A room's latest, the newest first."""
    return list(in_room(room).exclude(author__in=blocked_by(user_id)).reverse()[:most])


def chat_history(user_id: int | None, table: Table) -> list[dict[str, Any]]:
    return [shown_message(message) for message in reversed(heard_by(user_id, table).order_by("-id")[:SHOWN])]


def shown_message(message: ChatMessage) -> dict[str, Any]:
    return {
        "id": message.pk,
        "author": message.author.username,
        "by_player": message.by_player,
        "text": message.text,
        "at": stamp(to_time(message.at)),
    }
