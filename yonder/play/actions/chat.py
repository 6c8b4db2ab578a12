from typing import Any

from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.models import User
from yonder.accounts.queries import blockers_of
from yonder.live import news
from yonder.play.models import ChatMessage
from yonder.play.queries.chat import shown_message
from yonder.web import limits


def say(user: User, table: Table, text: str) -> dict[str, Any]:
    by_player = bool(table.seats_of(user.pk))
    if user.is_guest and not by_player:
        raise Refusal("forbidden", "Sign up to chat while you watch.")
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
    news.to_match(message.match_id, frame)


def pass_on(guest: User, member: User) -> None:
    """A match against themselves stays the guest's, with all that belongs to it."""
    ChatMessage.objects.filter(author=guest).exclude(match__seats__user=guest).update(author=member)
