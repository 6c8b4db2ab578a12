from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from yonder.accounts.models import Outgoing
from yonder.accounts.phrases import WithFacts


class Preferences(models.Model):
    """A member without a row gets every notice, with times in UTC."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    zone = models.CharField(max_length=64, blank=True)  # chosen by hand
    browser_zone = models.CharField(max_length=64, blank=True)
    off_in_page = ArrayField(models.CharField(max_length=20), default=list)
    off_by_mail = ArrayField(models.CharField(max_length=20), default=list)
    off_by_push = ArrayField(models.CharField(max_length=20), default=list, db_default=[])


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
    # The devices that have yet to get it. They are no keys, so a device that goes cannot fail a notice.
    push_to = ArrayField(models.BigIntegerField(), default=list, db_default=[])

    class Meta:
        constraints = [models.UniqueConstraint(name="one_notice_a_key", fields=["user", "key"])]
        indexes = [
            models.Index(name="notice_unseen", fields=["user"], condition=Q(is_seen=False)),
            models.Index(name="notice_to_mail", fields=["mail_at"], condition=Q(mail_at__isnull=False)),
            models.Index(name="notice_to_push", fields=["created_at"], condition=~Q(push_to=[])),
            models.Index(name="notice_not_mailed", fields=["created_at"], condition=~Q(mail_error="")),
        ]


class Device(models.Model):
    """A browser's subscription to pushes, with the login or the token that it lasts for."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.TextField(blank=True)
    endpoint = models.TextField(unique=True)  # it is secret, so only its host is shown
    p256dh = models.TextField()
    auth = models.TextField()
    session_key = models.CharField(max_length=40, blank=True, db_index=True)
    token_digest = models.CharField(max_length=128, blank=True)
    password_mark = models.CharField(max_length=128)  # as a login has, to end with the password
    created_at = models.DateTimeField(default=timezone.now)
    pushed_at = models.DateTimeField(null=True)
    ready_at = models.DateTimeField(default=timezone.now)  # after a failure, nothing is sent before this
    failing_since = models.DateTimeField(null=True)
    trouble = models.TextField(blank=True)  # of the last attempt
    wants_test = models.BooleanField(default=False)

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).hostname or ""
