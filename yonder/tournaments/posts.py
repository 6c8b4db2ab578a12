"""The shapes of announcements and messages, which the API of tournaments and that of leagues share."""

from typing import Any

from rest_framework import serializers as s

from yonder.play.models import ChatMessage
from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField


class PostSerializer(Serializer):
    id = s.IntegerField(read_only=True)
    author = s.CharField(read_only=True)
    text = TextField(max_length=sizes.POST)
    at = s.DateTimeField(read_only=True)


def shown(message: ChatMessage) -> dict[str, Any]:
    return {"id": message.pk, "author": message.author.username, "text": message.text, "at": message.at}
