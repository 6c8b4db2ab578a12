"""What the club's mailer does to letters about accounts."""

from django.db.models import F, QuerySet
from django.utils import timezone

from yonder.accounts.models import Letter


def drop_pointless() -> None:
    """A link is made as its letter goes out, so that must still be the address that it is for."""
    due = Letter.objects.filter(mail_at__lte=timezone.now())
    due.filter(kind=Letter.Kind.RESET).exclude(address=F("user__email"), user__is_active=True).delete()
    due.filter(kind=Letter.Kind.CONFIRM_ADDRESS).exclude(address=F("user__new_email")).delete()


def drop(letters: QuerySet[Letter]) -> None:
    letters.delete()
