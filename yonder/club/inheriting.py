"""What goes with a guest's seats when they log in."""

from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import User
from yonder.accounts.signals import games_inherited
from yonder.play.models import ChatMessage
from yonder.study.models import Consent


@receiver(games_inherited)
def take_along(member: User, guest: User, **_: Any) -> None:
    """A match against themselves stays the guest's, with all that belongs to it."""
    ChatMessage.objects.filter(author=guest).exclude(match__seats__user=guest).update(author=member)
    Consent.objects.filter(user=guest).exclude(match__seats__user=guest).update(user=member)
