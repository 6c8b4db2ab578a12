"""Only this app can erase an account, as that takes all the others."""

from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import User, pupil_dropped
from yonder.club.actions import erasure


@receiver(pupil_dropped)
def erase_pupil(user: User, **_: Any) -> None:
    erasure.erase(user)
