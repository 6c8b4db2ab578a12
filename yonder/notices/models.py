from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from yonder.accounts.models import Outgoing
from yonder.accounts.phrases import WithFacts


class Preferences(models.Model):
    """A member without a row gets every notice, with times in UTC."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    zone = models.CharField(max_length=64, blank=True)  # chosen by hand
    browser_zone = models.CharField(max_length=64, blank=True)
    off_in_page = ArrayField(models.CharField(max_length=20), default=list)
    off_by_mail = ArrayField(models.CharField(max_length=20), default=list)


class Notice(Outgoing, WithFacts):
    """One that is turned off has its row too, so that turning it on again brings no old news."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=20)
    key = models.TextField()
    path = models.TextField()
    match = models.ForeignKey("records.Match", models.CASCADE, null=True, related_name="+")  # that it follows
    message = models.ForeignKey(
        "play.ChatMessage", models.CASCADE, null=True, related_name="+"
    )  # that it quotes
    about = models.DateTimeField(null=True)
    in_page = models.BooleanField()
    is_seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_notice_a_key", fields=["user", "key"])]
        indexes = [
            models.Index(name="notice_unseen", fields=["user"], condition=Q(is_seen=False)),
            models.Index(name="notice_to_mail", fields=["mail_at"], condition=Q(mail_at__isnull=False)),
            models.Index(name="notice_not_mailed", fields=["created_at"], condition=~Q(mail_error="")),
        ]
