"""A suspension makes an account and its bots inactive, which stops their logins, tokens and sockets."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Suspension, User


@transaction.atomic
def suspend(admin: User, member: User, reason: str, until: date | None) -> list[User]:
    """Replaces any suspension that they have. Returns their account and their bots'."""
    if until and until <= timezone.now().date():
        raise Refusal("bad_request", "A suspension must end on a day after today.")
    accounts = _locked_with_bots(member)
    if any(account.is_staff for account in accounts):  # as read under the lock
        raise Refusal("not_allowed", "{member} is an admin. Take that role away first.", member=member)
    Suspension.objects.update_or_create(user=member, defaults={"reason": reason, "until": until, "by": admin})
    _settle(accounts)
    return accounts


@transaction.atomic
def lift(member: User) -> None:
    accounts = _locked_with_bots(member)
    Suspension.objects.filter(user=member).delete()
    _settle(accounts)


@transaction.atomic
def lift_if_served(user_id: int) -> None:
    served = Suspension.objects.filter(user=user_id, until__lte=timezone.now().date())
    if suspension := served.select_for_update().first():
        lift(suspension.user)


def _locked_with_bots(member: User) -> list[User]:
    accounts = User.objects.filter(pk=member.pk) | member.bots.all()
    return list(accounts.filter(erased_at=None).select_for_update(no_key=True).order_by("pk"))


def _settle(accounts: list[User]) -> None:
    for account in accounts:
        account.is_active = not Suspension.objects.filter(user__in=[account.pk, account.owner_id]).exists()
        account.save(update_fields=["is_active"])
