"""Links that each let one person sign up."""

import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Invitation
from yonder.accounts.queries import digest, unused_invitations

LIFETIME = timedelta(days=14)
SPENT = "This invitation has been used, has expired, or was not copied whole. Ask for a new one."


def issue(label: str) -> str:
    """The link's path. Only its hash is stored, so it can be shown just once."""
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    secret = secrets.token_urlsafe(18)
    Invitation.objects.create(digest=digest(secret), label=label, expires_at=timezone.now() + LIFETIME)
    return reverse("invited", args=[secret])


def check(secret: str) -> None:
    if not unused_invitations().filter(digest=digest(secret)).exists():
        raise Refusal("not_found", SPENT)


def use(secret: str) -> None:
    """Of two who use a link at once, only one deletes its row."""
    deleted, _ = unused_invitations().filter(digest=digest(secret)).delete()
    if not deleted:
        raise Refusal("not_found", SPENT)


def revoke(link_digest: str) -> None:
    Invitation.objects.filter(digest=link_digest).delete()
