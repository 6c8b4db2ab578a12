from django.db import models

from yonder.accounts.models import User
from yonder.play.models import ChatMessage
from yonder.web import sizes


class Report(models.Model):
    """It goes with its message. A dismissed one stays, so that its reporter cannot raise it again."""

    message = models.ForeignKey(ChatMessage, models.CASCADE, related_name="+", db_index=False)
    reporter = models.ForeignKey(User, models.CASCADE, related_name="+")
    remark = models.CharField(max_length=sizes.CHAT, blank=True)
    at = models.DateTimeField(auto_now_add=True)
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_report_a_member", fields=["message", "reporter"])]


class Pruning(models.Model):
    """One row, which says when old rows are next deleted."""

    due_at = models.DateTimeField()
