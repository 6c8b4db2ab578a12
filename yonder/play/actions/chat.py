from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.actions.checks import CLASS_ONLY, check_within_class
from yonder.accounts.models import User
from yonder.accounts.queries import blockers_of
from yonder.live import news
from yonder.play.models import ChatMessage
from yonder.play.queries.chat import in_room, shown_message
from yonder.web import limits

DOUBLE_TAP = timedelta(minutes=1)


def say(user: User, table: Table, text: str) -> dict[str, Any]:
    by_player = bool(table.seats_of(user.pk))
    if user.is_guest and not by_player:
        raise Refusal("forbidden", "Sign up to chat while you watch.")
    if table.visibility == "private":
        check_within_class(user, [seat.user_id for seat in table.seats if seat.user_id])
    elif user.is_managed:
        raise Refusal("forbidden", CLASS_ONLY)
    limits.CHAT.hit(user.pk)
    message = shown_message(
        ChatMessage.objects.create(match_id=table.id, author=user, by_player=by_player, text=text)
    )
    for_players = by_player or table.log.match.over
    spared = list(blockers_of(user).values_list("pk", flat=True))
    news.to_match(table.id, {"type": "chat", "message": message}, for_players, spared)
    return message


def remove(message: ChatMessage) -> None:
    frame = {"type": "chat_removed", "id": message.pk}
    message.delete()
    if message.match_id:
        news.to_match(message.match_id, frame)


def write(user: User, room: str, text: str) -> tuple[ChatMessage, bool]:
    """Returns whether it is new. The same words again, a moment later, are a double tap."""
    last = in_room(room).last()
    if last and (last.author, last.text) == (user, text) and timezone.now() - last.at < DOUBLE_TAP:
        return last, False
    return ChatMessage.objects.create(room=room, author=user, by_player=True, text=text), True


def clear(rooms: Iterable[str]) -> None:
    ChatMessage.objects.filter(room__in=list(rooms)).exclude(room="").delete()


def pass_on(guest: User, member: User) -> None:
    """A match against themselves stays the guest's, with all that belongs to it."""
    ChatMessage.objects.filter(author=guest).exclude(match__seats__user=guest).update(author=member)
