from django.conf import settings
from django.db import models

from yonder.web import sizes


class ChatMessage(models.Model):
    """Outside the log, so that it can be erased."""

    match = models.ForeignKey("records.Match", models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by_player = models.BooleanField()
    text = models.CharField(max_length=sizes.CHAT)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text
