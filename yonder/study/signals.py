from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import User, games_inherited, renamed
from yonder.play.queries import closed_imports
from yonder.study import withholding
from yonder.study.actions import consents, notes


@receiver(games_inherited)
def take_over(member: User, guest: User, **_: Any) -> None:
    consents.pass_on(guest, member)


@receiver(renamed)
def follow_name(user: User, old_name: str, **_: Any) -> None:
    notes.follow_name(user, old_name)


closed_imports.SOURCES.append(withholding.closed_imports)
