"""Each account has a player. A socket must not outlive the token, login or account that opened it."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from knox.models import AuthToken

from yonder.accounts.actions import players
from yonder.accounts.models import User
from yonder.live import news


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: Any, **_: Any) -> None:
    news.revalidate(instance.user_id)


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **_: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        news.revalidate(int(user_id))


@receiver(post_save, sender=User)
def account_changed(instance: User, created: bool, update_fields: object, **_: Any) -> None:
    if created:
        players.create_for(instance)
    elif update_fields != {"last_login"}:
        news.revalidate(instance.pk)
