"""A member's usual free hours."""

from collections.abc import Iterable

from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.tournaments.models import FreeHours


def mark(user: User, zone: str, hours: Iterable[int]) -> None:
    check_member(user, "Sign up to play in leagues.")
    FreeHours.objects.update_or_create(user=user, defaults={"zone": zone, "hours": sorted(set(hours))})
