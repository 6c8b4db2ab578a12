"""The one way of logging in. A guest's games go along, and pages that are open in other tabs keep working."""

from datetime import timedelta

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from records import seating
from yonder.accounts.models import User, games_inherited, login_renewed
from yonder.live.socket_auth import HANDOVER

HANDOVER_LASTS = timedelta(minutes=10)


@transaction.atomic
def log_in(request: HttpRequest, user: User) -> None:
    before = request.user if isinstance(request.user, User) else None
    old_key, csrf_secret = request.session.session_key, request.META.get("CSRF_COOKIE")
    login(request, user)
    # Django has changed the secret that the open pages carry. That stands only if they were another member's.
    if csrf_secret and (before is None or before.is_guest or before.pk == user.pk):
        request.META["CSRF_COOKIE"] = csrf_secret
    # A guest's games may be public, and with anyone, so they do not become a pupil's.
    if before and before.is_guest and not user.is_managed:
        played = (
            before.seats.values_list("match", flat=True)
            if before.pk == user.pk
            else _inherit(request, user, before)
        )
        _hand_over(request, f"{HANDOVER}{old_key}", list(played))


def keep_after_new_password(request: HttpRequest, user: User) -> None:
    """All the member's other logins end."""
    old_key = request.session.session_key
    update_session_auth_hash(request, user)
    login_renewed.send(User, user=user, old_key=old_key, new_key=request.session.session_key)


def _inherit(request: HttpRequest, member: User, guest: User) -> list[str]:
    """The matches that pass to the member: all but any against themselves."""
    match_ids = seating.pass_on(guest.pk, member.pk)
    games_inherited.send(User, request=request, member=member, guest=guest, match_ids=match_ids)
    return match_ids


def _hand_over(request: HttpRequest, row: str, match_ids: list[str]) -> None:
    """The guest's sockets came in with the old key. `yonder.live.socket_auth` reads this for them."""
    request.session.save()  # which makes the new key
    handover = request.session.encode({"key": request.session.session_key, "matches": match_ids})
    Session.objects.filter(session_key__startswith=HANDOVER, expire_date__lt=timezone.now()).delete()
    Session(row, handover, timezone.now() + HANDOVER_LASTS).save()
