"""A socket must not outlive the token, login or account that opened it."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from knox.models import AuthToken

from yonder.accounts.models import User


def _doubt(user_id: int) -> None:
    from yonder.play.live import runtime  # most commands never need it

    transaction.on_commit(lambda: runtime.doubt(user_id))


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: Any, **_: Any) -> None:
    _doubt(instance.user_id)


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **_: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        _doubt(int(user_id))


@receiver(post_save, sender=User)
def account_changed(instance: User, created: bool, update_fields: object, **_: Any) -> None:
    if not created and update_fields != {"last_login"}:
        _doubt(instance.pk)
