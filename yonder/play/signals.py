from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import User, games_inherited
from yonder.play.actions import chat, notepads, vacations


@receiver(games_inherited)
def take_over(member: User, guest: User, **_: Any) -> None:
    vacations.cover(member)
    chat.pass_on(guest, member)
    notepads.pass_on(guest, member)
