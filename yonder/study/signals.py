from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import User, games_inherited, renamed
from yonder.study.actions import consents, notes


@receiver(games_inherited)
def take_over(member: User, guest: User, **_: Any) -> None:
    consents.pass_on(guest, member)


@receiver(renamed)
def follow_name(user: User, old_name: str, **_: Any) -> None:
    notes.follow_name(user, old_name)
