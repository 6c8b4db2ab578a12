"""Talk at a table. Until the match is over, players do not hear spectators, who might help them."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from records.match.events import stamp, to_time
from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts import blocks
from yonder.accounts.models import User
from yonder.play.live import runtime
from yonder.play.models import ChatMessage
from yonder.web import limits

SHOWN = 200


def say(user: User, table: Table, text: str) -> dict[str, Any]:
    by_player = bool(table.seats_of(user.pk))
    if user.is_guest and not by_player:
        raise Refusal("forbidden", "Sign up to chat while you watch.")
    limits.CHAT.hit(user.pk)
    message = _shown(
        ChatMessage.objects.create(match_id=table.id, author=user, by_player=by_player, text=text)
    )
    for_players = by_player or table.log.match.over
    spared = list(blocks.blockers_of(user).values_list("pk", flat=True))
    runtime.notify(table.id, {"type": "chat", "message": message}, for_players, spared)
    return message


def heard_by(user_id: int | None, table: Table) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=table.id).exclude(author__in=blocks.blocked_by(user_id))
    if table.seats_of(user_id) and not table.log.match.over:
        messages = messages.filter(by_player=True)
    return messages.select_related("author")


def history(user_id: int | None, table: Table) -> list[dict[str, Any]]:
    return [_shown(message) for message in reversed(heard_by(user_id, table).order_by("-id")[:SHOWN])]


def remove(message: ChatMessage) -> None:
    frame = {"type": "chat_removed", "id": message.pk}
    message.delete()
    transaction.on_commit(lambda: runtime.notify(message.match_id, frame))


def _shown(message: ChatMessage) -> dict[str, Any]:
    return {
        "id": message.pk,
        "author": message.author.username,
        "by_player": message.by_player,
        "text": message.text,
        "at": stamp(to_time(message.at)),
    }
